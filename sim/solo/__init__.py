"""Solo play: dungeons made from a seed, and a game that keeps their secrets."""
