"""Scenarios: from what the user typed to a checked description of an infiltration."""
