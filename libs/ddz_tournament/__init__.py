"""The rules of tournaments: pairing, scoring and the deals. No I/O, clock or randomness."""
