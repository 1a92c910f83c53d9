"""One minute of an infiltration, written once and run by both engines.

`tactics` and `duty` decide. `action`, `noticing`, `encounters`, `suspicion` and `goals` are the
phases that carry those orders out.
"""
