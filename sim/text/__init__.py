"""Numbers, figures and runs, in words."""
