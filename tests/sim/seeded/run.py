"""One run from start to report: play through the storm, heal, and check."""

import asyncio
import traceback
from contextlib import nullcontext
from dataclasses import dataclass, field
from random import Random

from tests.harness.frame_checker import MOVES
from tests.sim import clock
from tests.sim.seeded.ledger import Ledger
from tests.sim.seeded.meddler import Meddler
from tests.sim.seeded.onlooker import Onlooker
from tests.sim.seeded.organiser import Organiser
from tests.sim.seeded.promise import Problem, Promise
from tests.sim.seeded.removals import REMOVALS
from tests.sim.seeded.restless_player import RestlessPlayer
from tests.sim.seeded.storm import Storm
from tests.sim.world import World

_PLAYERS = 7
_ONLOOKERS = 3
_STORM_SECONDS = 20
# Enough for a whole game in which every turn times out.
_ENDING_SECONDS = 300
# Enough for the latest message to land, and for a gateway to catch up after it.
_QUIET_SECONDS = 5
_TELLING_SECONDS = 3
_PROBLEMS_SHOWN = 10


@dataclass
class Report:
    seed: int
    without: str | None
    problems: list = field(default_factory=list)
    faults: list = field(default_factory=list)
    counts: dict = field(default_factory=dict)
    # Of every script call, message and frame: two runs that share it went the same way.
    fingerprint: str = ""

    def __str__(self):
        counts = ", ".join(f"{count} {name}" for name, count in self.counts.items())
        if not self.problems:
            return f"seed {self.seed} [{self.fingerprint}]: {counts}"
        without = f" --without {self.without}" if self.without else ""
        return "\n".join(
            [
                f"seed {self.seed} [{self.fingerprint}] FAILED, {len(self.problems)} problem(s):",
                *(f"  {check}: {detail}" for check, detail in self.problems[:_PROBLEMS_SHOWN]),
                f"Replay it with: python -m tests.sim --seed {self.seed}{without}",
            ]
        )


def run_seed(seed, without=None):
    """`without` names one of `REMOVALS`."""
    report = Report(seed, without)
    world = World(seed, **_settings(Random(f"settings {seed}")))
    with REMOVALS[without](world.database) if without else nullcontext():
        try:
            clock.run(_run(world, report))
        except Exception:
            # A world raises again, as it closes, the failures that the checks have named.
            if not report.problems:
                report.problems.append(Problem("run_completes", traceback.format_exc()))
    return report


def _settings(random):
    # Short clocks, so that faults of a few seconds outlast them.
    return {
        "deal_seconds": 0.3,
        "bid_seconds": 2.5,
        "play_seconds": 3,
        "grace_seconds": 3,
        "idle_turns": 0,
        "redis_replicas": 1,
        "table_shards": random.choice((1, 2, 3)),
        "bot_level": "fast",
        "bot_delay_seconds": random.choice((0, 0.05)),
        "bot_fill_seconds": random.choice((0, 2)),
        "watchers_per_table": random.choice((1, 1000)),
        "answer_seconds": random.choice((1, 4)),
    }


async def _run(world, report):
    def note_stray_error(_loop, context):
        detail = f"{context['message']}: {context.get('exception')!r}"
        report.problems.append(Problem("services_keep_running", detail))

    # A gateway does much of its work in callbacks, whose errors end no task.
    asyncio.get_running_loop().set_exception_handler(note_stray_error)
    ledger, storm = Ledger(world), Storm(world)
    report.faults = storm.faults
    async with world, asyncio.TaskGroup() as tasks:
        for _ in range(_PLAYERS):
            await world.sign_up(RestlessPlayer)
        for _ in range(_ONLOOKERS):
            world.let_in_visitor(Onlooker)
        organiser = Organiser(world)
        await organiser.begin()
        lives = [tasks.create_task(client.live()) for client in world.clients]
        meddler = Meddler(world)
        meddling = tasks.create_task(meddler.meddle())
        organising = tasks.create_task(organiser.meddle())
        await storm.blow(_STORM_SECONDS)
        meddling.cancel()
        organising.cancel()
        await _heal(world)
        ledger.close()
        _sum_up(report, world.clients, ledger, storm)
        report.counts |= meddler.done
        report.problems += await Promise(world, ledger, storm).problems()
        found = await organiser.problems(ledger)
        report.problems += [Problem("tournaments_count_each_game_once", one) for one in found]
        for life in lives:
            life.cancel()


async def _heal(world):
    for client in world.clients:
        client.calm = True
    calm_at = busy_at = clock.now()
    while clock.now() < min(
        max(calm_at + _QUIET_SECONDS, busy_at + _TELLING_SECONDS), calm_at + _ENDING_SECONDS
    ):
        await asyncio.sleep(0.25)
        if _has_games_to_come(world):
            busy_at = clock.now()


def _has_games_to_come(world):
    probe, fills = world.probe, world.settings.bot_fill_seconds
    waiting = max(len(probe.waiting(room)) for room in world.rooms)
    away = any(
        not (player.connected or player.failure or player.deleted) for player in world.players
    )
    return probe.live_tables() or probe.due_tournaments() or waiting >= (1 if fills else 3) or away


def _sum_up(report, players, ledger, storm):
    ledger.trace.update(repr([player.frames for player in players]).encode())
    report.fingerprint = ledger.trace.hexdigest()[:12]
    logs = ledger.tables.values()
    moves = [entry.event for log in logs for entry in log.events(*MOVES)]
    report.counts = {
        "games": len(logs),
        "with friends": len({f["table"] for p in players for f in p.seen("table", party=True)}),
        "of rob": len({f["table"] for p in players for f in p.seen("table", mode="rob")}),
        "wild": len({f["table"] for p in players for f in p.seen("table", mode="wild")}),
        "in a tournament": len(ledger.given),
        "watched": len({f["table"] for p in players for f in p.seen("table", seat=None)}),
        "moves": len(moves),
        "timeouts": sum(move["by"] == "timeout" for move in moves),
        "faults": len(storm.faults),
        "bus faults": storm.bus_faults,
    }
