"""A seat's view in, a move out."""

from typing import Literal, get_args

from ddz_ai.bidding import choose_bid
from ddz_ai.following import choose_answer
from ddz_ai.leading import choose_lead
from ddz_ai.position import Position
from ddz_engine import Bid, Move, Pass, PlayCards, SeatView, pick_cards

Level = Literal["fast", "strong"]


def choose_move(view: SeatView, level: Level = "fast") -> Move:
    """A legal move for the view's seat, whose turn it must be. The same view gives the same move.

    Both levels play the same heuristic for now: "strong" is no stronger than "fast".
    """
    if level not in get_args(Level):
        raise ValueError(f"a bot's level is 'fast' or 'strong', not {level!r}")
    if view.phase == "finished":
        raise ValueError("the game is over, so there is no move to choose")
    if view.phase == "bidding":
        return Bid(view.seat, choose_bid(view))
    position = Position(view)
    play = (
        choose_lead(position)
        if view.last_play is None or view.last_seat is None
        else choose_answer(position, view.last_play, view.last_seat)
    )
    if play is None:
        return Pass(view.seat)
    return PlayCards(view.seat, pick_cards(view.hand, play.ranks))
