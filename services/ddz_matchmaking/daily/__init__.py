"""The daily challenge: six practice games a day, each scored against the bot's play of its deal."""
