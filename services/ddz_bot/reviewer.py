"""Reviews finished games one at a time, apart from the moves that live tables wait for."""

import asyncio
from time import thread_time

from ddz_ai.review import accuracy, judge, judge_what_is_certain, views_before
from ddz_engine.seats import SEATS
from ddz_protocol.internal.commands import ReviewGame
from ddz_protocol.internal.deliveries import Reviewed
from ddz_protocol.moves import move_of, past_move
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.reviews import Review, ReviewedMove
from ddz_runtime.bus.queues import Bus, Mail, gateway_queue
from ddz_runtime.process.logs import log

MOST_WAITING = 16
_DIGITS = 4


class Reviewer:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._records: asyncio.Queue[GameRecord] = asyncio.Queue(MOST_WAITING)
        # For each table that waits or is being reviewed, the gateways that asked.
        self._askers: dict[str, set[str]] = {}

    def take(self, request: ReviewGame) -> None:
        """A request for which there is no room is dropped, and its gateway asks again."""
        table = request.record.table
        if table not in self._askers:
            if self._records.full():
                return
            self._records.put_nowait(request.record)
        self._askers.setdefault(table, set()).add(request.gateway)

    async def run(self) -> None:
        while True:
            record = await self._records.get()
            try:
                review, seconds = await asyncio.to_thread(_review_timed, record)
            except Exception:
                log.exception("a review failed", table=record.table)
                del self._askers[record.table]
                continue
            mail = Mail()
            for gateway in self._askers.pop(record.table):
                mail.add(gateway_queue(gateway), Reviewed(record.table, review))
            await self._bus.post(mail)
            # Resting for as long again leaves at least half of this process's time for moves.
            await asyncio.sleep(seconds)


def review_of(record: GameRecord) -> Review:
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


def _review_timed(record: GameRecord) -> tuple[Review, float]:
    started = thread_time()
    return review_of(record), thread_time() - started
