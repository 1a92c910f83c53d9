"""A private web server for one user, on their own machine."""
