"""Batches: the compiled loop, the workers that run it, and the results."""
