"""The staff's console: a page and its routes, on a port apart from the players'."""
