"""Whether to beat the last play, and with what."""

from ddz_ai.position import Position
from ddz_engine import RANKS, Play, Seat, legal_plays

_KING = RANKS.index("K")
# An opponent with this many cards or fewer may be one lead from going out.
_DANGEROUS_CARDS = 4
# How much worse the hand may get for the sake of beating an opponent.
_USUAL_SACRIFICE = 1.2
_SACRIFICE_IN_DANGER = 3.0
# A hand this light expects to run out once a bomb has won it the lead.
_BURDEN_WORTH_A_BOMB = 1.0


def choose_answer(position: Position, last_play: str, last_seat: Seat) -> Play | None:
    """The play to make, or None to pass."""
    plays = legal_plays(position.hand, last_play)
    for play in plays:
        if len(play.ranks) == len(position.hand):
            return play
    if position.is_partner(last_seat):
        ordinary = [play for play in plays if not play.is_bomb]
        return _over_partner(position, ordinary, last_play, last_seat)
    return _over_opponent(position, plays)


def _over_partner(
    position: Position, plays: list[Play], last_play: str, partner: Seat
) -> Play | None:
    """Only shield the partner's play from the landlord, or shed low cards that are in the way."""
    if not plays:
        return None
    if block := _block(position, plays):
        return block if RANKS.index(last_play[0]) <= _KING else None
    best = min(plays, key=position.burden_after)
    is_cheap = best.low <= _KING and position.burden_after(best) < position.burden_now()
    # A partner who is nearly out, or has made a big play, is better left to keep the lead.
    partner_needs_lead = position.view.cards_left[partner] <= 2 or len(last_play) > 2
    return best if is_cheap and not partner_needs_lead else None


def _over_opponent(position: Position, plays: list[Play]) -> Play | None:
    bombs = [play for play in plays if play.is_bomb]
    ordinary = [play for play in plays if not play.is_bomb]
    in_danger = min(position.opponents_cards()) <= _DANGEROUS_CARDS
    for bomb in bombs:
        if position.leaves_one_play(bomb):
            return bomb
    if ordinary:
        if block := _block(position, ordinary):
            return block
        best = min(ordinary, key=position.burden_after)
        sacrifice = position.burden_after(best) - position.burden_now()
        if sacrifice <= (_SACRIFICE_IN_DANGER if in_danger else _USUAL_SACRIFICE):
            return best
    if bombs and (in_danger or position.burden_after(bombs[0]) <= _BURDEN_WORTH_A_BOMB):
        return bombs[0]
    return None


def _block(position: Position, plays: list[Play]) -> Play | None:
    """The highest single, where an opponent with one card left plays next."""
    threatened = (
        plays[0].kind == "single"
        and not position.is_partner(position.next_seat)
        and position.view.cards_left[position.next_seat] == 1
    )
    return max(plays, key=lambda play: play.low) if threatened else None
