"""One minute of an infiltration, written once and run by both engines.

`policies` decide. `acting`, `noticing`, `encounters`, `suspicion` and `goals` are the
phases that carry those orders out.
"""
