"""Each process tells Redis how it is, so that the console needs no address of any."""

import asyncio
import os
import socket
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from msgspec import Struct
from prometheus_client.metrics import MetricWrapperBase

from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_text
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.process import metrics
from ddz_runtime.process.service import Context, Service
from ddz_store import ScriptError
from ddz_store.home.support import pulses

_SECONDS = 5
# So that the console soon stops showing a problem that has passed.
_SECONDS_WHILE_UNWELL = 1
_PULSES_A_MINUTE = 60 // _SECONDS


class Pulse(Struct):
    # Its host and process id.
    process: str
    release: str
    # Whether each of its services can work.
    services: dict[str, bool]
    # None for a process that uses no broker.
    has_broker: bool | None
    # A gateway's sampled moves of the last minute: how many took at most each number of seconds.
    moves: dict[str, float]
    # A timer's.
    dead_letters: int
    outage: bool


async def send_pulses(context: Context, services: Sequence[Service]) -> None:
    bus, process, release = context.bus, f"{socket.gethostname()}:{os.getpid()}", version("ddz")
    earlier = deque([_count_moves()], maxlen=_PULSES_A_MINUTE)
    while True:
        moves = _count_moves()
        pulse = Pulse(
            process=process,
            release=release,
            services={service.name: service.ready and bus.ready for service in services},
            has_broker=None if isinstance(bus, MemoryBus) else bus.ready,
            moves={bound: count - earlier[0][bound] for bound, count in moves.items()},
            dead_letters=round(_value_of(metrics.DEAD_LETTERS_QUEUED)),
            outage=bool(_value_of(metrics.OUTAGE)),
        )
        earlier.append(moves)
        with suppress(Unavailable, ScriptError):
            await pulses.add(context.store, to_text(pulse))
        is_well = all(pulse.services.values()) and not pulse.outage
        await asyncio.sleep(_SECONDS if is_well else _SECONDS_WHILE_UNWELL)


def _count_moves() -> dict[str, float]:
    [histogram] = metrics.MOVE_LATENCY.collect()
    return {one.labels["le"]: one.value for one in histogram.samples if "le" in one.labels}


def _value_of(gauge: MetricWrapperBase) -> float:
    [metric] = gauge.collect()
    return metric.samples[0].value
