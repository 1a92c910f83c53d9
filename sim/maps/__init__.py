"""Floor plans: typed or imported, and the distances across them."""
