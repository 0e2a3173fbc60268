"""Works on finished games one at a time, apart from the moves that live tables wait for."""

import asyncio
from collections.abc import Callable
from time import thread_time

from ddz_protocol.messages import Message
from ddz_protocol.public.records import GameRecord
from ddz_runtime.bus.queues import Bus, Mail
from ddz_runtime.process.logs import log


class SideWork:
    def __init__(self, bus: Bus, work: Callable[[GameRecord], Message], most_waiting: int) -> None:
        self._bus = bus
        self._work = work
        self._records: asyncio.Queue[GameRecord] = asyncio.Queue(most_waiting)
        # For each table that waits or is being worked on, the queues of those who asked.
        self._askers: dict[str, set[str]] = {}

    def take(self, record: GameRecord, answer_to: str) -> None:
        """A request for which there is no room is dropped, and its sender asks again."""
        if record.table not in self._askers:
            if self._records.full():
                return
            self._records.put_nowait(record)
        self._askers.setdefault(record.table, set()).add(answer_to)

    async def run(self) -> None:
        while True:
            record = await self._records.get()
            try:
                answer, seconds = await asyncio.to_thread(self._work_timed, record)
            except Exception:
                log.exception("the bot failed on a finished game", table=record.table)
                del self._askers[record.table]
                continue
            mail = Mail()
            for queue in self._askers.pop(record.table):
                mail.add(queue, answer)
            await self._bus.post(mail)
            # Resting for as long again leaves at least half of this process's time for moves.
            await asyncio.sleep(seconds)

    def _work_timed(self, record: GameRecord) -> tuple[Message, float]:
        started = thread_time()
        return self._work(record), thread_time() - started
