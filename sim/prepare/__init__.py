"""Lays a scenario out as arrays, and plans its ways. None of this is compiled."""
