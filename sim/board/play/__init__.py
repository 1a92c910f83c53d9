"""Solo play in the browser. The page is sent only a game's views, which hold no secrets."""
