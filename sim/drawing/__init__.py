"""A floor plan as shapes and as characters."""
