"""How long the client waits, and how it spaces its retries."""

import asyncio
import random
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

_SHORTEST_OPENING_S, _SHORTEST_AFTER_SILENCE_S = 2, 0.25
_LONGEST_OPENING_S = 8
_SILENT_ATTEMPTS_TO_DOUBLE = 3
_TRY_AGAIN = 1013


@dataclass(frozen=True)
class Patience:
    """A bound on every wait."""

    # Longer than the gateway's own 10 s, so that its `unavailable` normally comes first.
    answer_s: float = 15
    """For one answer, before the request is sent again."""
    request_s: float = 120
    """For a request with all its retries. Keep it under the 10 minutes that ids are remembered."""
    reconnect_s: float = 120
    """For a working socket."""
    quiet_s: float = 600
    """For anything at all to happen, in a queue or at a table."""
    first_retry_s: float = 0.1
    # Well inside the default grace of 10 s, after which autoplay would take the hand.
    longest_retry_s: float = 2
    ping_s: float = 4
    """Before the gateway is asked for a sign of life."""
    pong_s: float = 3
    """For that sign, before the socket is given up."""

    def retry_delays(self) -> Iterator[float]:
        """Doubling delays, jittered so that a dead gateway's clients do not return as one."""
        ceiling_s = self.first_retry_s
        while True:
            yield random.uniform(ceiling_s / 2, ceiling_s)
            ceiling_s = min(ceiling_s * 2, self.longest_retry_s)


class OpeningLimit:
    """How long one attempt to open a socket may take.

    It is three times as long as the last good one took, and grows in case the network has become
    slow. After a socket has gone silent it may be very short: a load balancer can send connections
    to a dead machine for most of a minute, and the next attempt will probably reach another.
    Otherwise it must not be, or a stopped gateway's players would swamp the next with attempts.
    """

    def __init__(self) -> None:
        self._last_took_s = 1.0
        self._silent_attempts = 0
        self._shortest_s: float = _SHORTEST_OPENING_S

    def note_end_of_socket(self, was_silent: bool, close_code: int | None) -> None:
        if close_code != _TRY_AGAIN:  # That comes during a failover, too.
            self._shortest_s = _SHORTEST_AFTER_SILENCE_S if was_silent else _SHORTEST_OPENING_S

    @asynccontextmanager
    async def attempt(self) -> AsyncIterator[float]:
        """Gives the limit in seconds, and raises `TimeoutError` once they are up."""
        growth = 2 ** (self._silent_attempts // _SILENT_ATTEMPTS_TO_DOUBLE)
        seconds = min(max(3 * self._last_took_s, self._shortest_s) * growth, _LONGEST_OPENING_S)
        clock = asyncio.get_running_loop().time
        began = clock()
        try:
            async with asyncio.timeout(seconds):
                yield seconds
        except TimeoutError:
            self._silent_attempts += seconds < _LONGEST_OPENING_S
            raise
        self._last_took_s, self._silent_attempts = clock() - began, 0
