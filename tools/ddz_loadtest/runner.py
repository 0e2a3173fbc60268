"""Starts the generator processes, and gathers their reports into one `Run`."""

import math
import multiprocessing
import resource
import secrets
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from multiprocessing.connection import Connection, wait
from typing import cast
from urllib.parse import urlsplit

import psutil

from ddz_loadtest.generator import Report, generate
from ddz_loadtest.player import Player
from ddz_loadtest.results import Run, Tally, Usage
from ddz_loadtest.visitor import Visitor
from ddz_loadtest.workload import Workload
from ddz_runtime.errors import StartupError

# Keeps a gateway, and a generator process, within the usual open-file limits and local ports.
SOCKETS_EACH = 18_000
_SPARE_FILES = 200
_START_UP_SECONDS = 1.5
_SILENCE_SECONDS = 60

# Called with the phase, the seconds since the start, and that second's tally.
OnSecond = Callable[[str, int, Tally], None]


def allow_sockets(count: int) -> None:
    """Raise the open-file limit, for this process and those that it starts."""
    needed = count + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return None
    with suppress(ValueError, OSError):
        ceiling = hard if hard == resource.RLIM_INFINITY else max(hard, needed)
        return resource.setrlimit(resource.RLIMIT_NOFILE, (needed, ceiling))
    raise StartupError(
        f"{count:,} sockets need {needed:,} open files, and the limit is {hard:,}; raise it "
        f"(as root: ulimit -Hn {needed}), or use fewer --tables or more --processes"
    )


class _Meter:
    """CPU and memory of the processes under test, by service."""

    def __init__(self, pids: Mapping[str, Sequence[int]]) -> None:
        self._processes = {name: [psutil.Process(pid) for pid in pids[name]] for name in pids}
        self._cpu_at_start: dict[str, float] = {}
        self.usage = {
            name: Usage(cpu_seconds=0, idle_bytes=self._memory(name), memory_bytes=[])
            for name in pids
        }

    def start(self) -> None:
        self._cpu_at_start = {name: self._cpu(name) for name in self.usage}

    def sample(self) -> None:
        for name, usage in self.usage.items():
            used = self._cpu(name) - self._cpu_at_start[name]
            usage.cores.append(round(used - usage.cpu_seconds, 2))
            usage.cpu_seconds = used
            usage.memory_bytes.append(self._memory(name))

    def _cpu(self, name: str) -> float:
        # With its children's, since Redis forks to rewrite its log.
        return sum(sum(process.cpu_times()[:4]) for process in self._processes[name])

    def _memory(self, name: str) -> int:
        return sum(process.memory_info().rss for process in self._processes[name])


def run_load(
    workload: Workload,
    pids: Mapping[str, Sequence[int]],
    on_second: OnSecond = lambda *_: None,
    kind: type[Visitor] = Player,
) -> Run:
    meter = _Meter(pids)
    start = math.ceil(time.time() + _START_UP_SECONDS)
    first = start + workload.ramp_seconds
    # A tournament is measured until it ends.
    measured = range(first, sys.maxsize if workload.tournament else first + workload.seconds)
    run = Run(
        tables=workload.tables,
        think_seconds=workload.think_seconds,
        seconds=workload.seconds,
        ids={secrets.token_hex(8)},
        version=version("ddz"),
        targets=list(map(_without_password, workload.urls)),
        options=workload.options(),
    )
    spawn = multiprocessing.get_context("spawn")
    pipes, processes = [], []
    reports: Counter[int] = Counter()
    cpu_seconds: dict[Connection, float] = {}
    try:
        for index in range(workload.processes):
            ours, theirs = spawn.Pipe(duplex=False)
            numbers = range(index, workload.sockets, workload.processes)
            processes.append(
                spawn.Process(target=generate, args=(workload, numbers, start, theirs, kind))
            )
            processes[-1].start()
            theirs.close()
            pipes.append(ours)

        while pipes:
            ready = cast(list[Connection], wait(pipes, _SILENCE_SECONDS))
            if not ready:
                raise StartupError("a generator process has stopped reporting")
            for pipe in ready:
                try:
                    report: Report = pipe.recv()
                except EOFError:
                    pipes.remove(pipe)
                    continue
                second = report.second
                run.record(second, report.tally, second in measured)
                if second in measured:
                    cpu_seconds[pipe] = cpu_seconds.get(pipe, 0) + report.cpu_seconds
                reports[second] += 1
                if reports[second] == workload.processes:
                    if second == measured.start - 1:
                        meter.start()
                    elif second in measured:
                        meter.sample()
                    on_second(_phase(second, measured), second - start + 1, run.timeline[second])
        for process in processes:
            process.join(_SILENCE_SECONDS)
            if process.exitcode:
                raise StartupError(f"a generator process failed with status {process.exitcode}")
    finally:
        for process in processes:
            process.kill()
    if workload.tournament:
        run.seconds = max(workload.seconds, max(run.timeline) - first)
    run.window = first, first + run.seconds
    run.generator_busy = max(cpu_seconds.values(), default=0) / run.seconds
    run.usage = meter.usage
    return run


def _without_password(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _phase(second: int, measured: range) -> str:
    if second in measured:
        return "measuring"
    return "ramping up" if second < measured.start else "winding down"
