"""Tournaments of two sizes: how soon a round opens, what it costs, and how other games fare."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module
from pkgutil import walk_packages

import psutil
from redis import Redis

import ddz_store
from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.results import Run, Tally
from ddz_loadtest.runner import allow_sockets, run_load
from ddz_loadtest.summary import failures
from ddz_loadtest.tournament import run_tournament
from ddz_loadtest.workload import TournamentLoad, Workload
from ddz_store.calls import LUA_FUNCTIONS

_ORDINARY = Workload(urls=[], tables=50, seconds=20, think_seconds=1, ramp_seconds=4)
# Ordinary moves are also given for this long from each round's start.
_OPENING_SECONDS = 5
_SLOW_MICROSECONDS = 1_000
# A game lasts about 50 moves, and the longest of a thousand twice that.
_SECONDS_A_ROUND = 110


def compare_sizes(rounds: int = 2, sizes: tuple[int, ...] = (300, 3_000)) -> None:
    for entrants in sizes:
        _measure(entrants, rounds)


def _measure(entrants: int, rounds: int) -> None:
    ramp = 3 + entrants // 225
    load = Workload([], entrants // 3, 10, 1, ramp, tournament=TournamentLoad(rounds))
    allow_sockets(load.sockets + _ORDINARY.sockets)
    with private_stack(load) as (stack, aimed), ThreadPoolExecutor(1) as beside:
        redis = Redis.from_url(stack.settings.redis_url.get_secret_value())
        ordinary = replace(_ORDINARY, urls=aimed.urls, key=aimed.key, hurry_to_end=True)
        alone = run_load(ordinary, {})
        # A gateway with more sockets waits longer for each batch, whatever they play.
        as_many = replace(ordinary, tables=ordinary.tables + load.tables, ramp_seconds=ramp)
        among_as_many = run_load(as_many, {})
        redis.config_set("slowlog-log-slower-than", _SLOW_MICROSECONDS)
        redis.config_set("slowlog-max-len", 100_000)
        redis.slowlog_reset()
        began, before = time.monotonic(), _cpu_seconds(pids_of(stack))
        meanwhile = beside.submit(
            run_load, replace(ordinary, seconds=ramp + rounds * _SECONDS_A_ROUND), {}
        )
        run = run_tournament(aimed, {})
        seconds, after = time.monotonic() - began, _cpu_seconds(pids_of(stack))
        holds = _longest_holds(redis)
        others = meanwhile.result()
    if found := failures(run, None) + failures(others, None):
        raise SystemExit("; ".join(found))

    opening = run.whole.seating
    print(f"{entrants:,} entrants, {rounds} rounds of one duplicate deal, in {seconds:.0f} s")
    print(f"  seated after a round's start: {opening.summary()} ms, of {opening.count:,} seats")
    print(f"  Redis's longest holds: {holds}")
    each = {name: (after[name] - before[name]) / entrants / rounds * 1000 for name in after}
    parts = ", ".join(f"{name} {ms:.2f}" for name, ms in each.items())
    print(f"  ms of CPU for an entrant's round, with all else: {sum(each.values()):.1f} ({parts})")
    print(f"  ordinary moves alone: {alone.measured.latency.summary()} ms")
    print(f"  beside as many ordinary tables: {among_as_many.measured.latency.summary()} ms")
    print(f"  ordinary moves beside it: {_during(others, _playing(run)).latency.summary()} ms")
    print(f"  and while its rounds open: {_during(others, _opening(run)).latency.summary()} ms")


def _longest_holds(redis: Redis) -> str:
    for module in walk_packages(ddz_store.__path__, "ddz_store."):
        import_module(module.name)
    names = {one.script.sha.encode(): one.script.name for one in LUA_FUNCTIONS}
    longest: Counter[str] = Counter()
    for slow in redis.slowlog_get(-1):
        command, *arguments = slow["command"].split()
        name = names.get(arguments[0] if arguments else b"", command.decode())
        longest[name] = max(longest[name], slow["duration"])
    return ", ".join(f"{name} {held / 1000:.1f} ms" for name, held in longest.most_common(5))


def _playing(run: Run) -> set[int]:
    return {second for second, tally in run.timeline.items() if tally.tables}


def _opening(run: Run) -> set[int]:
    playing = _playing(run)
    firsts = [second for second in playing if second - 1 not in playing]
    return {first + later for first in firsts for later in range(-1, _OPENING_SECONDS)}


def _during(run: Run, seconds: set[int]) -> Tally:
    total = Tally()
    for second in seconds & set(range(*run.window or (0, 0))):
        total.add(run.timeline.get(second, Tally()))
    return total


def _cpu_seconds(pids: dict[str, list[int]]) -> dict[str, float]:
    return {
        name: sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids[name]) for name in pids
    }
