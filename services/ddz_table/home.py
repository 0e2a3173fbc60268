"""What a table worker asks of home: who sits at a table, and the payment of a finished game.

Moves need nothing from home, so a worker never waits for one that is away. What it then leaves
undone stays marked at home or due at the shard, and a timer brings it back.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from msgspec.json import decode

from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.kept_records import is_solo_practice
from ddz_protocol.messages import UNREADABLE, to_text
from ddz_protocol.public.frames import Outcome
from ddz_protocol.public.records import GameRecord
from ddz_runtime.bus.queues import TABLE, Mail
from ddz_runtime.bus.worker import dead_letter
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_runtime.process.service import Context
from ddz_store import Failed, health
from ddz_store.home import games, seatings, shards
from ddz_table.decision import Decision, aborted_record
from ddz_table.work import Work

T = TypeVar("T")

_ANSWER_SECONDS = 1.5


class Home:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._is_away = asyncio.Event()

    async def watch(self) -> None:
        """Finds out when home is back, so that no batch has to."""
        while await self._is_away.wait():
            await retry_while_unavailable(partial(health.tick, self._store))
            self._is_away.clear()

    async def record_heartbeat(self, shard: int, sent_at: int) -> None:
        await self._ask(partial(shards.record_heartbeat, self._store, queue=shard, sent_at=sent_at))

    async def read_seatings(self, shard: int, batch: list[Work], mail: Mail) -> None:
        """Into each `Work`. One stays without where home cannot say."""
        read = partial(seatings.read_for_dealer, self._store, [work.table for work in batch])
        for work, seating in zip(batch, await self._ask(read) or (), strict=False):
            if isinstance(seating, Failed):
                dead_letter(mail, TABLE, work.table, f"cannot read the seating: {seating.error}")
            elif seating is None:
                work.is_unseated = True
            elif shard_of(work.table) == shard:  # A gateway may not have heard of its shard yet.
                work.seating = seating

    async def mark_copied(self, batch: list[Work]) -> None:
        copies = [
            seatings.Copy(id=work.table, revision=work.seating.revision)
            for work in batch
            if work.seating
        ]
        await self._ask(partial(seatings.mark_copied, self._store, copies))

    async def settle(self, ended: list[tuple[Work, Decision]], now: int, mail: Mail) -> list[Work]:
        """Returns, for each game that is now paid, the work of telling its players."""
        games_and_outcomes = [self._ending_of(decision, now) for _, decision in ended]
        settle = partial(games.settle, self._store, [game for game, _ in games_and_outcomes])
        telling = []
        for (work, _), (_, outcome), settled in zip(
            ended, games_and_outcomes, await self._ask(settle) or (), strict=False
        ):
            if problem := settled.error if isinstance(settled, Failed) else settled.problem:
                dead_letter(mail, TABLE, work.table, f"table {work.table}: {problem}")
            if not isinstance(settled, Failed):
                unpaid = Outcome(reason="aborted", proof=outcome.proof)
                told = unpaid if settled.was_unpayable else outcome
                telling.append(Work(work.table, settled_as=told))
        return telling

    def _ending_of(self, decision: Decision, now: int) -> tuple[games.Ending, Outcome]:
        table, record = decision.change.table, decision.ending or ""
        aborted = to_text(aborted_record(decision, now))
        try:
            read = decode(record, type=GameRecord)
            kind, summary = _kind_of(read), _summary_of(read) if read.tournament else None
        except UNREADABLE:
            record, kind, summary = aborted, "aborted game", None
        outcome = decode(record, type=Outcome)
        deltas, scores = (",".join(map(str, one)) for one in (outcome.deltas, outcome.scores))
        return games.Ending(
            id=table,
            record=record,
            deltas=deltas,
            scores=scores,
            record_if_unpayable=aborted,
            kind=kind,
            summary=summary,
        ), outcome

    async def _ask(self, call: Callable[[], Awaitable[T]]) -> T | None:
        if self._is_away.is_set():
            return None
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                return await call()
        except (Unavailable, TimeoutError):
            self._is_away.set()
            return None


def _summary_of(record: GameRecord) -> str:
    return to_text([record.reason, record.landlord, record.stake, record.multiplier])[1:-1]


def _kind_of(record: GameRecord) -> games.Kind:
    if record.reason == "aborted":
        return "aborted practice" if is_solo_practice(record) else "aborted game"
    return "practice" if is_solo_practice(record) else "game"
