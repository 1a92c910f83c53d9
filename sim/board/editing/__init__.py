"""Turns what is done on the page into edits of the scenario's document."""
