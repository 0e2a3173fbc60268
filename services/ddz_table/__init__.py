"""The table service: the only dealer, and the only writer of game state."""
