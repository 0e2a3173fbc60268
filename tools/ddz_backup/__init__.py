"""Backups: Redis and the database at one instant, in one file that fits any of their kinds."""
