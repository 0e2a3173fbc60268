"""A finished game's review, as the protocol carries it."""

from ddz_ai.review import accuracy, judge, judge_what_is_certain, views_before
from ddz_engine.seats import SEATS
from ddz_protocol.internal.deliveries import Reviewed
from ddz_protocol.moves import move_of, past_move
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.reviews import Review, ReviewedMove

_DIGITS = 4


def review_game(record: GameRecord) -> Reviewed:
    return Reviewed(record.table, _review_of(record))


def _review_of(record: GameRecord) -> Review:
    if record.cut is None:  # The record of a corrupt table has no deal.
        return Review([], [None for _ in SEATS])
    moves = list(map(move_of, record.history))
    views = views_before(record.start(), moves)
    if record.mode == "wild":
        verdicts = judge_what_is_certain(views, moves)
        reviewed = [ReviewedMove(past_move(best), None, None, mark) for best, mark in verdicts]
        return Review(reviewed, [None for _ in SEATS])
    judgements = judge(views, moves)
    accuracies = [accuracy(judgements, seat) for seat in SEATS]
    return Review(
        moves=[
            ReviewedMove(
                best=past_move(judgement.best),
                win_chance=round(judgement.win_chance, _DIGITS),
                loss=round(judgement.loss, _DIGITS),
                mark=judgement.mark,
            )
            for judgement in judgements
        ],
        accuracy=[share and round(share, _DIGITS) for share in accuracies],
    )
