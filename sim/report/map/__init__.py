"""The map as shapes and words, which the page and the picture both draw."""
