"""Footpad: a stealth encounter simulator for tabletop games."""
