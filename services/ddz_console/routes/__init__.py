"""A module for each screen. A reply holds only what its model lists, whatever was read."""
