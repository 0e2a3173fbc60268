"""Watchers. Home finds their game, and its channel gives them a place and its frames."""
