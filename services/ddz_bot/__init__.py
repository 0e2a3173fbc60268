"""The bot service: a seat's view in, an ordinary move out."""
