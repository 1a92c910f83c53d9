"""From the keys of a checked scenario to its floor plan, its figures and their orders."""
