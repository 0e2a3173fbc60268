"""The daily challenge. Its games are practice games, in the room `DAILY_ROOM` of policy.py."""
