"""Names, passwords and tokens, as players and staff both have them."""
