"""What to make of a dungeon, and what to change in it."""
