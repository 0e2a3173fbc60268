"""What to lead."""

from ddz_ai.position import Position
from ddz_engine import RANKS, Play, classify, legal_plays

_TWO = RANKS.index("2")


def choose_lead(position: Position) -> Play:
    if going_out := classify(position.hand):
        return going_out
    plays = legal_plays(position.hand)
    partner_is_next = position.is_partner(position.next_seat)
    if partner_is_next and position.view.cards_left[position.next_seat] == 1:
        return min((play for play in plays if play.kind == "single"), key=lambda play: play.low)
    # A play that is likely to keep the lead, with only one more to follow it, wins the game.
    finishers = [play for play in plays if _likely_holds(play) and position.leaves_one_play(play)]
    if finishers:
        return max(finishers, key=lambda play: (play.is_bomb, play.low))
    return min(plays, key=lambda play: position.burden_after(play) + _risk(position, play))


def _likely_holds(play: Play) -> bool:
    return play.is_bomb or play.low >= _TWO


def _risk(position: Position, play: Play) -> float:
    """A burden for leading into an opponent's last cards, steep enough to put high cards first."""
    if not position.could_let_opponent_out(play):
        return 0.0
    # A last card is surely a single, whereas two last cards are seldom a pair.
    per_rank = 0.5 if play.kind == "single" else 0.08
    return per_rank * (len(RANKS) - 1 - play.low)
