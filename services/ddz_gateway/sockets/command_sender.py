"""Carries commands to one work queue, and carries them again when they seem to be lost."""

import asyncio
from collections.abc import Sized
from dataclasses import dataclass
from itertools import islice, takewhile
from math import sqrt
from typing import NamedTuple

from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import Message, to_line
from ddz_runtime.bus.queues import MAX_BATCH, Bus
from ddz_runtime.process import metrics
from ddz_runtime.process.retrying import RETRY_SECONDS

_FIRST_RESEND_SECONDS = 0.4
_LONGEST_RESEND_SECONDS = 2.0
_ROUND_TRIPS_TO_WAIT = 3


class Pace(NamedTuple):
    """How a sender lets batches gather, since a batch's trip costs as much CPU as twenty moves."""

    # Batches leave a full gateway this far apart, or half as far if they are large by then. A
    # command after a quiet spell leaves at once.
    spacing_seconds: float
    # The longest wait after a confirm. It grows with the commands that are unanswered, so that
    # workers that are behind get larger batches, and catch up.
    linger_seconds: float


MOVES_PACE = Pace(spacing_seconds=0.07, linger_seconds=0.05)
LOBBY_PACE = Pace(spacing_seconds=0.3, linger_seconds=0.6)
# With fewer sockets there is less to gather, and the spacing shrinks in proportion.
_SOCKETS_FOR_FULL_SPACING = 1400
_LARGE_BATCH = 32


@dataclass(eq=False, slots=True)
class PendingCommand:
    """A command that is sent again until it is answered or withdrawn."""

    sender: "CommandSender"
    line: bytes
    copies: int = 0
    # Of the first copy.
    sent_at: float = 0.0
    is_wanted: bool = True


class CommandSender:
    """Holds at most one command for each socket, which is what bounds it."""

    def __init__(self, bus: Bus, queue: str, pace: Pace, sockets: Sized) -> None:
        self._bus = bus
        self._queue = queue
        self._pace = pace
        self._sockets = sockets
        # Those that are yet to be published, as an ordered set.
        self._waiting: dict[PendingCommand, None] = {}
        # Those that await an answer, with when the broker confirmed each, oldest first.
        self._confirmed: dict[PendingCommand, float] = {}
        self._has_waiting = asyncio.Event()
        # The workers have handled something that was published at this time.
        self._workers_reached = 0.0
        self._round_trip = 0.0

    def send(self, command: Message) -> PendingCommand:
        pending = PendingCommand(self, to_line(command))
        if not self._waiting:
            self._has_waiting.set()
        self._waiting[pending] = None
        return pending

    def withdraw(self, pending: PendingCommand) -> None:
        pending.is_wanted = False
        self._waiting.pop(pending, None)
        self._confirmed.pop(pending, None)

    def abandon(self, pending: PendingCommand) -> None:
        """For a socket that has closed: its last command still goes out, but only once."""
        if pending.copies or not self._bus.ready or len(self._waiting) > MAX_BATCH:
            self.withdraw(pending)
        pending.is_wanted = False

    def answered(self, pending: PendingCommand) -> None:
        self.withdraw(pending)
        if pending.copies == 1 and pending.sent_at > self._workers_reached:
            self._workers_reached = pending.sent_at
            took = asyncio.get_running_loop().time() - pending.sent_at
            self._round_trip = (self._round_trip + min(took, _LONGEST_RESEND_SECONDS)) / 2

    def workers_reached(self, published_at: float) -> None:
        self._workers_reached = max(self._workers_reached, published_at)

    def resend_lost(self, now: float) -> None:
        # Workers that have not got this far are merely behind, and a copy would slow them more.
        passed = takewhile(lambda one: one[1] < self._workers_reached, self._confirmed.items())
        for pending, confirmed_at in list(passed):
            backoff = min(_FIRST_RESEND_SECONDS * pending.copies, _LONGEST_RESEND_SECONDS)
            # Among busy workers, one may also be a few round trips behind another.
            if now - confirmed_at > max(backoff, _ROUND_TRIPS_TO_WAIT * self._round_trip):
                del self._confirmed[pending]
                self._waiting[pending] = None
                self._has_waiting.set()
                metrics.RESENDS.inc()

    async def run(self) -> None:
        # The next batch is whatever gathers while this one is confirmed, and in the pause after.
        clock = asyncio.get_running_loop().time
        while await self._has_waiting.wait():
            self._has_waiting.clear()
            while self._waiting:
                began = clock()
                await self._publish_batch()
                fullness = min(1, len(self._sockets) / _SOCKETS_FOR_FULL_SPACING)
                spacing, linger = self._pace.spacing_seconds * fullness, self._linger_seconds()
                await self._gather(MAX_BATCH, max(began + spacing / 2 - clock(), linger))
                await self._gather(_LARGE_BATCH, began + spacing - clock())

    async def _gather(self, enough: int, seconds: float) -> None:
        if seconds > 0 and len(self._waiting) < enough:
            await asyncio.sleep(seconds)

    def _linger_seconds(self) -> float:
        if len(self._confirmed) <= 1:
            return 0  # A command that travels alone holds up nothing.
        return self._pace.linger_seconds * sqrt(min(1, len(self._confirmed) / MAX_BATCH))

    async def _publish_batch(self) -> None:
        loop, batch = asyncio.get_running_loop(), list(islice(self._waiting, MAX_BATCH))
        now = loop.time()
        for pending in batch:
            del self._waiting[pending]
            pending.copies += 1
            pending.sent_at = pending.sent_at or now
        try:
            await self._bus.publish(self._queue, [pending.line for pending in batch])
        except Unavailable:
            self._waiting = {one: None for one in batch if one.is_wanted} | self._waiting
            await asyncio.sleep(RETRY_SECONDS)
            return
        self._confirmed |= dict.fromkeys([one for one in batch if one.is_wanted], loop.time())
