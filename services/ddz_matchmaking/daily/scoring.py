"""What a daily deal is worth, from its record and par. It is pure."""

from ddz_engine import Seat, min_balance
from ddz_protocol.internal.commands import ParPlayed
from ddz_protocol.public.records import GameRecord
from ddz_store.home.daily.standings import Score

BIDS = (1, 2, 3)
# No deal that is played out scores less, so giving one up never helps the sum of the margins.
_GIVEN_UP_SCORE = -min_balance(BIDS)


def was_fair(record: GameRecord, seat: Seat) -> bool:
    """Not if the server lost the table, or a bot was so late that the clock moved for it."""
    was_late = any(move.by == "timeout" and move.seat != seat for move in record.history)
    return record.cut is not None and not was_late


def was_given_up(record: GameRecord, seat: Seat) -> bool:
    """Resigned, or mostly left to autoplay and the clock. A short drop must not cost the deal."""
    made_by = [move.by for move in record.history if move.seat == seat]
    return record.reason == "aborted" or 2 * made_by.count("player") < len(made_by)


def score_deal(record: GameRecord, seat: Seat, played: ParPlayed) -> Score:
    given_up, par = was_given_up(record, seat), played.scores[seat]
    score = _GIVEN_UP_SCORE if given_up else record.scores[seat]
    points = 0 if given_up or score < par else 1 if score == par else 2
    return Score(
        id=record.table, score=score, par=par, points=points, given_up=given_up, moves=played.moves
    )
