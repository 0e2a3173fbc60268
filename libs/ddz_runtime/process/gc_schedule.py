"""What holds a process up: garbage collection, and anything else that keeps the event loop busy."""

import asyncio
import gc
from itertools import count
from time import perf_counter, process_time

from ddz_runtime.process import metrics

_TICK_SECONDS = 0.5
# A process that uses less than this share of a core makes little garbage, and is woken less often.
_IDLE_SHARE, _IDLE_TICK_SECONDS = 0.02, 3
# A full collection walks every socket. It is only a safety net: a closed one leaves no cycles.
_TICKS_TO_FULL_COLLECTION = 7200
# A burst, as of new connections, is collected after this many objects, and not at the next tick.
_MOST_NEW_OBJECTS = 10_000
_NEVER = 2**31 - 1


async def collect_garbage_in_steps() -> None:
    """Collects garbage in small steps, and measures those and the event loop's lag.

    Left to itself, Python collects by the net number of new objects. Under a steady load that is
    seldom, and then there are so many to walk that every player notices.
    """
    gc.freeze()  # Start-up's objects need never be walked.
    gc.set_threshold(_MOST_NEW_OBJECTS, 0, _NEVER)
    clock, seconds = asyncio.get_running_loop().time, _TICK_SECONDS
    for tick in count(1):
        due, cpu_before = clock() + seconds, process_time()
        await asyncio.sleep(seconds)
        metrics.LOOP_LAG.observe(max(0, clock() - due))
        started_at = perf_counter()
        gc.collect(1 if tick % _TICKS_TO_FULL_COLLECTION else 2)
        metrics.GC_PAUSE.observe(perf_counter() - started_at)
        is_idle = process_time() - cpu_before < _IDLE_SHARE * seconds
        seconds = _IDLE_TICK_SECONDS if is_idle else _TICK_SECONDS
