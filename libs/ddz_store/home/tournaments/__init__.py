"""Tournaments as they are stored.

A head is small, and is written whole if its version stands. Entrants, pairings, waiting deals and
results are kept beside it, so that no write grows with all of them.
"""
