"""Makes the bot's weights by self-play, and calibrates reviews. See docs/training.md."""
