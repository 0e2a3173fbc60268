"""CPU a move: the relay and the whole stack, in turn, under the same load."""

import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.relay import Relay, RelayPlayer
from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.runner import allow_sockets, run_load
from ddz_loadtest.summary import failures
from ddz_loadtest.workload import Workload

_RELAY_ARRIVALS_A_SECOND = 1500
_NEW_TABLES_A_SECOND = 40


def flat_out(rounds: int = 9) -> None:
    """Short rounds and many, because a shared machine's speed drifts from minute to minute."""
    load = Workload(urls=[], tables=300, seconds=6, think_seconds=0, ramp_seconds=4)
    _compare_with_relay(load, rounds)


def spread_out(rounds: int = 3) -> None:
    load = Workload(urls=[], tables=2000, seconds=15, think_seconds=2, ramp_seconds=_ramp(2000))
    _compare_with_relay(load, rounds, copies=4)


def quiet(rounds: int = 3) -> None:
    load = Workload(urls=[], tables=500, seconds=15, think_seconds=3, ramp_seconds=9)
    _compare_with_relay(load, rounds)


def many_tables(rounds: int = 1) -> None:
    """How many a machine holds depends on its speed, which the relay's cost shows."""
    for tables in (3_000, 4_000):
        load = Workload([], tables, seconds=20, think_seconds=3, ramp_seconds=_ramp(tables))
        _compare_with_relay(load, rounds)


def _ramp(tables: int) -> int:
    """If two cores cannot sign people up this fast, the sign-ups are counted as moves' cost."""
    return tables // _NEW_TABLES_A_SECOND


def _compare_with_relay(load: Workload, rounds: int, copies: int = 1) -> None:
    print(f"{load.tables:,} tables at {load.think_seconds:g} s; {copies} × (gateway, worker)")
    allow_sockets(load.sockets)
    ratios = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Relay(Path(folder)) as relay,
        private_stack(load, table_workers=copies, gateways=copies) as (stack, aimed),
    ):
        relay_ramp = 3 + load.sockets // _RELAY_ARRIVALS_A_SECOND
        relayed = replace(aimed, urls=[relay.url], ramp_seconds=relay_ramp)
        for _ in range(rounds):
            bare = run_load(relayed, {"": [relay.pid]}, kind=RelayPlayer)
            real = run_load(aimed, pids_of(stack))
            if found := failures(bare, None) + failures(real, None):
                raise SystemExit("; ".join(found))
            ratios.append(real.cpu_us_per_move() / bare.cpu_us_per_move())
            parts = ", ".join(f"{name} {real.cpu_us_per_move(name):.0f}" for name in real.usage)
            print(
                f"relay {bare.cpu_us_per_move():.0f} µs a move; "
                f"ddz {real.cpu_us_per_move():.0f} ({parts}) "
                f"at {real.measured.moves / real.seconds:,.0f} moves/s, "
                f"p99 {real.measured.latency.percentile(99):,.0f} ms; {ratios[-1]:.2f}×",
                flush=True,
            )
    print(f"ddz costs {median(ratios):.2f}× the relay's CPU a move (median of {rounds})")
