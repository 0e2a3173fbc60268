"""What timing and tracing add to a move's CPU.

Only gateways trace. Three of them share one load at the same time, so that a drift in the
machine's speed affects all alike. Two send no traces, and their difference is the noise.
"""

import asyncio
import os
from dataclasses import replace
from time import process_time
from unittest.mock import patch

from ddz_launcher.child import wait_until_ready
from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.runner import run_load
from ddz_loadtest.summary import failures
from ddz_loadtest.workload import Workload
from ddz_protocol.internal.deliveries import BatchTimes
from ddz_runtime.bus.queues import Mail, gateway_queue
from ddz_runtime.timing.batches import Timed
from ddz_runtime.timing.stopwatch import Asked, Stopwatch
from tests.harness.machines.collector import span_store

_LOAD = Workload(urls=[], tables=300, seconds=40, think_seconds=0, ramp_seconds=4)
_ONE_IN_A_HUNDRED = {"OTEL_TRACES_SAMPLER": "traceidratio", "OTEL_TRACES_SAMPLER_ARG": "0.01"}
_REPEATS = 64_000


def measure_tracing() -> None:
    for name in [name for name in os.environ if name.startswith("OTEL_")]:
        del os.environ[name]
    with span_store() as (url, received), private_stack(_LOAD, gateways=2) as (stack, load):
        with patch.dict(os.environ, _ONE_IN_A_HUNDRED, OTEL_EXPORTER_OTLP_ENDPOINT=url):
            wait_until_ready([stack.launch_copy("gateway")])
        pids = pids_of(stack)
        names = ("off", "also off", "tracing")
        pids |= {name: [pid] for name, pid in zip(names, pids.pop("gateway"), strict=True)}
        run = run_load(replace(load, urls=stack.gateway_urls), pids)
        spans = [span for one in received for scope in one.scope_spans for span in scope.spans]
    if found := failures(run, None) + list(run.whole.errors):
        raise SystemExit("; ".join(found))

    # Each gateway took a third of the moves.
    off, also_off, tracing = (len(names) * run.cpu_us_per_move(name) for name in names)
    added = tracing - (off + also_off) / 2
    whole = run.cpu_us_per_move() - added / len(names)
    traces = sum(not span.parent_span_id for span in spans)
    print(f"{run.whole.moves:,} moves; {traces:,} traces of {len(spans):,} spans arrived")
    print(f"a move takes {whole:.0f} µs; in the gateways {off:.1f}, {also_off:.1f}, {tracing:.1f}")
    print(f"tracing 1 in 100 adds {added / whole:.1%}; noise {abs(off - also_off) / whole:.1%}")
    a_move, a_batch = asyncio.run(_time_untraced())
    print(f"with traces off: {a_move:.1f} µs a move ({a_move / whole:.1%}), {a_batch:.0f} a batch")


async def _time_untraced() -> tuple[float, float]:
    """Microseconds of the timing code alone, which is too little to show in a whole run."""

    async def handle(_commands: object) -> Mail:
        mail = Mail()
        mail.lines[gateway_queue("")].append(b"")
        return mail

    stopwatch, timed, clock = Stopwatch(), Timed(handle), asyncio.get_running_loop().time
    stopwatch.batch = BatchTimes("", (0, 3), [(0, 1), (2, 3)])
    began = process_time()
    for _ in range(_REPEATS):
        if stopwatch.wants(now := clock(), now, True):
            stopwatch.describe(Asked("play", "", "", 1, now, now, now))
    between = process_time()
    for _ in range(_REPEATS):
        await timed([])
    return 1e6 * (between - began) / _REPEATS, 1e6 * (process_time() - between) / _REPEATS
