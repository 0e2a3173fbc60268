"""The bot: it bids and plays from one seat's view, and so never sees a hidden card."""

from ddz_ai.strategy import Level, choose_move

__all__ = ["Level", "choose_move"]
