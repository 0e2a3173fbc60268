"""Faults in real processes and servers, while a crowd plays. `make chaos` runs them all."""
