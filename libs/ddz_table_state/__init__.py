"""A table's state as it is stored, and its views. Workers write it; gateways only read it."""
