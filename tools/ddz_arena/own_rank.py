"""The player `own-rank`: "strong", but it plays a wild card only as its own rank."""

from ddz_ai import choose_move
from ddz_ai.manners import decent_turns
from ddz_ai.strategy import Question, decide
from ddz_ai.turn import Turn, held_in, legal_turns
from ddz_engine import Move, SeatView


def own_rank_move(view: SeatView) -> Move:
    if view.phase != "playing":
        return choose_move(view, "strong")
    natural = [play for play in legal_turns(view) if play is None or held_in(play) == play.ranks]
    turn = Turn(view, decent_turns(view, natural))
    decide({0: turn}, [Question(view, "strong")])
    return turn.move()
