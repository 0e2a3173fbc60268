"""Moves a second with 1, 2 and 4 table workers, each held to a small share of a core."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from ddz_cli.loadtest import private_stack
from ddz_cli.stack import Stack
from ddz_loadtest.plan import Plan
from ddz_loadtest.results import Tally
from ddz_loadtest.runner import run_load
from ddz_loadtest.summary import failures

_SHARE = 0.08
_TICK_SECONDS = 0.005
_SETTLE_SECONDS = 4
_STEP_SECONDS = 14
# The last step takes workers away again, to show that no game minds.
_STEPS = (1, 2, 4, 2)


def scale_table_workers() -> None:
    seconds = _STEP_SECONDS * len(_STEPS)
    plan = Plan(urls=[], tables=300, seconds=seconds, think_seconds=0, ramp_seconds=4)
    moves = [0] * len(_STEPS)
    with private_stack(plan) as (stack, plan), _throttle() as held:

        def on_second(phase: str, elapsed: int, tally: Tally) -> None:
            step, into_step = divmod(elapsed - plan.ramp_seconds - 1, _STEP_SECONDS)
            if phase != "measuring":
                held.clear()
                return
            held.update(_keep_workers(stack, _STEPS[step]))
            if into_step >= _SETTLE_SECONDS:
                moves[step] += tally.moves

        run = run_load(plan, {}, on_second)
    for workers, count in zip(_STEPS, moves, strict=True):
        rate = count / (_STEP_SECONDS - _SETTLE_SECONDS)
        print(f"{workers} × {_SHARE:g} of a core: {rate:,.0f} moves/s; {count / moves[0]:.2f}×")
    print(f"errors: {dict(run.whole.errors) or 'none'}; timeouts: {run.whole.timeouts}")
    if found := failures(run, None):
        raise SystemExit("; ".join(found))


def _keep_workers(stack: Stack, count: int) -> list[int]:
    """Start or stop workers to leave `count`, and return the ids of those that are ready."""
    while len(stack.copies_of("table")) < count:
        stack.launch_copy("table")
    workers = stack.copies_of("table")
    for surplus in workers[count:]:
        surplus.ask_to_stop()
    return [worker.pid for worker in workers[:count] if "ready" in _log_of(worker.log_file)]


def _log_of(file: Path) -> str:
    return file.read_text() if file.exists() else ""


@contextmanager
def _throttle() -> Iterator[set[int]]:
    """Holds the processes in the set to their share with SIGSTOP, which needs no privileges."""
    held: set[int] = set()
    # The CPU time that each may have used by now.
    allowed: dict[psutil.Process, float] = {}
    done = threading.Event()

    def keep() -> None:
        before = time.monotonic()
        while not done.wait(_TICK_SECONDS):
            now = time.monotonic()
            for pid in held - {process.pid for process in allowed}:
                allowed[psutil.Process(pid)] = float("inf")
            for process in allowed:
                with suppress(psutil.NoSuchProcess):
                    used = sum(process.cpu_times()[:2])
                    allowed[process] = min(allowed[process] + (now - before) * _SHARE, used + 0.02)
                    over = process.pid in held and used > allowed[process]
                    (process.suspend if over else process.resume)()
            before = now

    keeper = threading.Thread(target=keep)
    keeper.start()
    try:
        yield held
    finally:
        done.set()
        keeper.join()
        for process in allowed:
            with suppress(psutil.NoSuchProcess):
                process.resume()
