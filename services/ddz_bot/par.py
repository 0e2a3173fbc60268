"""Plays a daily deal with `strong` in every seat, apart from the moves that tables wait for.

That level ignores its seed, so the bots here answer a move just as those at the player's table did.
"""

import asyncio
from time import thread_time

from ddz_ai.lookahead import Line, advance
from ddz_protocol.internal.commands import ParPlayed, PlayPar
from ddz_protocol.moves import write_move
from ddz_protocol.public.records import GameRecord
from ddz_runtime.bus.queues import MATCHMAKING, Bus, Mail
from ddz_runtime.process.logs import log

_MOST_WAITING = 32


class ParPlayer:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._waiting: dict[str, GameRecord] = {}
        self._has_work = asyncio.Event()

    def take(self, request: PlayPar) -> None:
        """A request for which there is no room is dropped, and matchmaking asks again."""
        if len(self._waiting) < _MOST_WAITING:
            self._waiting[request.record.table] = request.record
            self._has_work.set()

    async def run(self) -> None:
        while await self._has_work.wait():
            records, self._waiting = list(self._waiting.values()), {}
            self._has_work.clear()
            mail, seconds = await asyncio.to_thread(_answer_timed, records)
            await self._bus.post(mail)
            # Resting for as long again leaves at least half of this process's time for moves.
            await asyncio.sleep(seconds)


def play_par(record: GameRecord) -> ParPlayed:
    [(_, game, moves)] = advance([Line(0, record.start(), ())], to_the_end=True)
    return ParPlayed(record.table, game.result().scores, "".join(map(write_move, moves)))


def _answer_timed(records: list[GameRecord]) -> tuple[Mail, float]:
    started, mail = thread_time(), Mail()
    for record in records:
        try:
            mail.add(MATCHMAKING, play_par(record))
        except Exception:
            log.exception("par could not be played", table=record.table)
    return mail, thread_time() - started
