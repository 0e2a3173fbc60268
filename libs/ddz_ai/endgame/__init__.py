"""Search near the end of a game, from one seat's view."""
