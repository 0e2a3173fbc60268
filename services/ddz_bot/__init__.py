"""The bot service: a seat's view in, an ordinary move out. It also reviews finished games."""
