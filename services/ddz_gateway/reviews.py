"""Gets reviews from the bot service, and keeps the latest."""

import asyncio
from contextlib import suppress

from ddz_protocol.internal.commands import ReviewGame
from ddz_protocol.internal.deliveries import Reviewed
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.reviews import Review
from ddz_runtime.bus.queues import BOT, Bus, Mail
from ddz_runtime.http.refusals import Refused

MOST_KEPT = 256
MOST_WAITING = 16
_ASK_AGAIN_SECONDS = 3
_GIVE_UP_SECONDS = 20


class Reviews:
    def __init__(self, bus: Bus, gateway: str) -> None:
        self._bus = bus
        self._gateway = gateway
        self._kept: dict[str, Review] = {}
        # By table, since a game's three players tend to ask together.
        self._awaited: dict[str, asyncio.Future[Review | None]] = {}
        self._waiting = 0

    async def of(self, record: GameRecord) -> Review:
        if record.table in self._kept:
            return self._kept[record.table]
        if self._waiting >= MOST_WAITING:
            raise Refused("rate_limited", 1, cause="busy")
        self._waiting += 1
        try:
            awaited = self._awaited.get(record.table)
            review = await (asyncio.shield(awaited) if awaited else self._fetch(record))
        finally:
            self._waiting -= 1
        if review is None:
            raise Refused("unavailable")
        return review

    def deliver(self, reviewed: Reviewed) -> None:
        self._kept[reviewed.table] = reviewed.review
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        if (awaited := self._awaited.get(reviewed.table)) and not awaited.done():
            awaited.set_result(reviewed.review)

    async def _fetch(self, record: GameRecord) -> Review | None:
        """None if no bot answers in time. The question and the answer may each be lost."""
        answer: asyncio.Future[Review | None] = asyncio.Future()
        self._awaited[record.table] = answer
        mail = Mail()
        mail.add(BOT, ReviewGame(self._gateway, record))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_GIVE_UP_SECONDS):
                    while not answer.done():
                        await self._bus.post(mail)
                        await asyncio.wait([answer], timeout=_ASK_AGAIN_SECONDS)
        finally:
            del self._awaited[record.table]
            if not answer.done():
                answer.set_result(None)
        return answer.result()
