"""A friends' table as it is stored, and its views. Matchmaking writes it, and gateways show it."""
