"""The board: a dungeon in the browser, edited by hand, with its odds kept up to date.

`web` serves any page safely, and knows nothing of the editor, which is everything else here.
"""
