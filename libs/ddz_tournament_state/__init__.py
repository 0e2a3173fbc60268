"""A tournament as stored, what people can do to it, and its views."""
