"""Tournaments: their rounds, and the tables of each deal."""
