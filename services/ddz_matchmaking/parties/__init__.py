"""Friends' tables: what each request does, and the start of their games."""
