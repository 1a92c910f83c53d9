"""Solo play. `game.Game.apply` takes a command and gives back all that the player may be shown."""
