"""What holds a process up: garbage collection, and anything else that keeps the event loop busy."""

import asyncio
import gc
from collections import deque
from time import perf_counter

from ddz_runtime import metrics

_LAG_PROBE_SECONDS = 0.5
# A collection can begin while a metric holds its lock, so pauses are recorded afterwards.
_pauses: deque[float] = deque(maxlen=1000)


def tune_garbage_collection() -> None:
    # By default, each batch's short-lived objects set off collections, and every hundredth of
    # those walks all the sockets. Start-up's objects need never be walked at all.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    started_at = 0.0

    def time_pause(phase: str, _info: dict[str, int]) -> None:
        nonlocal started_at
        if phase == "start":
            started_at = perf_counter()
        else:
            _pauses.append(perf_counter() - started_at)

    gc.callbacks.append(time_pause)


async def watch_vitals() -> None:
    clock = asyncio.get_running_loop().time
    while True:
        due = clock() + _LAG_PROBE_SECONDS
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        metrics.LOOP_LAG.observe(max(0, clock() - due))
        while _pauses:
            metrics.GC_PAUSE.observe(_pauses.popleft())
