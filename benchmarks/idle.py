"""The CPU of every service and server while nobody is on line."""

import time

import psutil

from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.workload import Workload

# RabbitMQ goes on working for a while after it has booted.
_SETTLE_SECONDS = 15
_SECONDS = 30


def measure_idling() -> None:
    nobody = Workload(urls=[], tables=1, seconds=0, think_seconds=0, ramp_seconds=0)
    with private_stack(nobody) as (stack, _):
        time.sleep(_SETTLE_SECONDS)
        parts = pids_of(stack)
        before = {name: _cpu_seconds(pids) for name, pids in parts.items()}
        time.sleep(_SECONDS)
        used = {
            name: (_cpu_seconds(pids) - before[name]) * 1000 / _SECONDS
            for name, pids in parts.items()
        }
    each = ", ".join(f"{name} {ms:.1f}" for name, ms in used.items())
    print(f"With nobody on line, ddz uses {sum(used.values()):.0f} ms of CPU a second ({each})")


def _cpu_seconds(pids: list[int]) -> float:
    parents = list(map(psutil.Process, pids))
    processes = parents + [child for one in parents for child in one.children(recursive=True)]
    return sum(sum(process.cpu_times()[:2]) for process in processes)
