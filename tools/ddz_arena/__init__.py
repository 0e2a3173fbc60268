"""`ddz arena`: duplicate matches between bots. docs/commands.md has the method."""
