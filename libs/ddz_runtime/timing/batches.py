"""A worker's part: it times each batch, and tells the gateways that the batch answers."""

import socket
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from ddz_protocol.internal.deliveries import BatchTimes, Period
from ddz_protocol.messages import to_line
from ddz_runtime.bus.queues import MAX_BATCH, Mail, is_gateway_queue
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_store.connection import round_trips

Commands = TypeVar("Commands")

# A wait for Redis this long also holds up the batches behind, so those report it too.
_LONG_WAIT_SECONDS = 0.05
_LONG_WAITS_KEPT = 8
_LONG_WAITS_KEPT_SECONDS = 10


class Timed(Generic[Commands]):
    """Wraps a `Worker`'s handler."""

    def __init__(self, handle: Callable[[Commands], Awaitable[Mail]]) -> None:
        self._handle = handle
        self._host = socket.gethostname()
        self._long_waits: deque[Period] = deque(maxlen=_LONG_WAITS_KEPT)

    async def __call__(self, commands: Commands) -> Mail:
        began, is_first = time.time(), True
        waits: list[Period] = []

        def attempt() -> Awaitable[Mail]:
            nonlocal is_first
            if not is_first:
                waits[:] = [(began, time.time())]  # Redis has been away all that time.
            is_first = False
            return self._handle(commands)

        listening = round_trips.set(waits)
        try:
            mail = await retry_while_unavailable(attempt)
        finally:
            round_trips.reset(listening)
        earlier = [one for one in self._long_waits if began - one[1] < _LONG_WAITS_KEPT_SECONDS]
        self._long_waits += [one for one in waits if one[1] - one[0] >= _LONG_WAIT_SECONDS]
        _lead_deliveries(mail, BatchTimes(self._host, (began, time.time()), earlier + waits))
        return mail


def _lead_deliveries(mail: Mail, times: BatchTimes) -> None:
    """Each message begins with them, since another worker's may arrive between any two."""
    for queue, lines in mail.lines.items():
        if is_gateway_queue(queue):
            line, at = to_line(times), 0
            while at < len(lines):
                lines.insert(at, line)
                at += MAX_BATCH
