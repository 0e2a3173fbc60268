"""Rooms: their queues, and practice against bots."""
