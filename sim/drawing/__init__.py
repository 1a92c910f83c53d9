"""One view of a map, and the SVG, picture and characters that are made from it."""
