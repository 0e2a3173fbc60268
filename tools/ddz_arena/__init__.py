"""`ddz arena`: duplicate matches between bots. docs/bots.md has the method."""
