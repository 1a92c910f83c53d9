"""The one way from walls drawn as lines to squares, which the battle map formats share."""
