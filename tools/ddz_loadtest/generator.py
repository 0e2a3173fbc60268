"""One generator process: its share of the players, and a report to its parent every second."""

import asyncio
import signal
import time
from multiprocessing.connection import Connection
from typing import NamedTuple

import uvloop

from ddz_loadtest.idler import Idler
from ddz_loadtest.results import Tally
from ddz_loadtest.visitor import SharedByVisitors, Visitor
from ddz_loadtest.workload import Workload
from ddz_runtime.process.gc_schedule import collect_garbage_in_steps

_TICK_SECONDS = 0.05
# Enough for a long game: this many turns at the mean think time, and a minute more.
_LONG_GAME_TURNS = 200


class Report(NamedTuple):
    second: int
    tally: Tally
    cpu_seconds: float


def generate(
    workload: Workload, numbers: range, start: int, parent: Connection, kind: type[Visitor]
) -> None:
    """Players arrive from the Unix second `start`. The pipe closes once the last has left."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when to stop.
    with parent:
        uvloop.run(_generate(SharedByVisitors(workload, start), numbers, start, parent, kind))


async def _generate(
    shared: SharedByVisitors, numbers: range, start: int, parent: Connection, kind: type[Visitor]
) -> None:
    workload = shared.workload
    end = start + workload.ramp_seconds + workload.seconds
    games_in_a_row = cup.rounds * cup.deals if (cup := workload.tournament) else 1
    last_second = end + games_in_a_row * (60 + _LONG_GAME_TURNS * workload.think_seconds)
    players: list[Visitor] = []
    lives: dict[asyncio.Task[None], Visitor] = {}
    second, cpu_before = start, time.process_time()
    # A long collection among many thousand sockets would be measured as the server's latency.
    collecting = asyncio.create_task(collect_garbage_in_steps())
    await asyncio.sleep(start - time.time())

    while lives or not shared.winding_down:
        arrived = min(1, (time.time() - start) / workload.arrival_seconds)
        while len(players) < arrived * len(numbers):
            number = numbers[len(players)]
            players.append((Idler if _is_idle(number, workload) else kind)(shared, number))
            life = asyncio.create_task(players[-1].live())
            lives[life] = players[-1]
            life.add_done_callback(lives.pop)

        asleep_at = time.perf_counter()
        await asyncio.sleep(_TICK_SECONDS)
        now = time.perf_counter()
        shared.tally.generator_lag.record((now - asleep_at - _TICK_SECONDS) * 1000)
        if time.time() < second + 1:
            continue

        for player in players:
            player.check_not_stuck(now)
        shared.tally.tables = sum(player.holds_table for player in players)
        cpu = time.process_time()
        parent.send(Report(second, shared.tally, cpu - cpu_before))
        shared.tally, second, cpu_before = Tally(), second + 1, cpu
        if second >= end and not shared.winding_down:
            shared.winding_down = True
            if workload.hurry_to_end:
                shared.pacing.think_seconds = 0
            for player in players:
                player.wind_down()
        if second > last_second:
            for player in lives.values():
                player.report_unfinished()
            break
    collecting.cancel()
    for api in shared.apis:
        await api.aclose()
    parent.send(Report(second, shared.tally, 0))


def _is_idle(number: int, workload: Workload) -> bool:
    """Spreads the idle evenly among the arrivals, and leaves exactly three players a table."""
    playing, sockets = 3 * workload.tables, workload.sockets
    return (number + 1) * playing // sockets == number * playing // sockets
