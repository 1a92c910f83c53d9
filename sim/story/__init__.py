"""One run, recorded and put into words."""
