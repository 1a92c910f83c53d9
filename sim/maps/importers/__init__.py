"""A module for each format of map file. Each returns a floor plan, and lists its guesses."""
