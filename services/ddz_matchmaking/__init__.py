"""The matchmaking service: a queue for each room, and the seating of new tables."""
