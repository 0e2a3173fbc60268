"""`make archive-faults`: two archives under load, while they and their servers are killed."""

import asyncio
import json
import os
import signal
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import httpx
import psutil
from pydantic import SecretStr

from ddz_history.periods import day_of
from ddz_loadtest.private_stack import private_stack
from ddz_loadtest.runner import run_load
from ddz_loadtest.workload import Workload
from ddz_runtime.process.storage import open_history
from tests.harness.ddz_command import wait_for
from tests.harness.machines.postgres import PrivatePostgres
from tests.harness.probe import Probe
from tests.history.records import now

# Few, so that nearly all games are in the database alone, yet enough for a restore to catch up.
KEPT_IN_REDIS = 300


class Scene:
    def __init__(self, stack, postgres, folder):
        self.stack, self.postgres, self.dump = stack, postgres, folder / "history.dump"
        self.probe = Probe.at(stack.settings.redis_url.get_secret_value(), stack.settings.namespace)
        self.archives = stack.copies_of("archive")
        self.random = Random(1)

    def kill_archives(self):
        for victim in self.archives * 2:
            time.sleep(self.random.random())
            victim.kill()
            victim.start()

    def kill_an_archive_in_a_transaction(self):
        frozen = self._freeze_the_writer()
        frozen.kill()
        frozen.start()

    def freeze_an_archive_in_a_transaction(self):
        frozen = self._freeze_the_writer()
        self.expect_progress()
        os.kill(frozen.pid, signal.SIGCONT)

    def kill_postgres(self):
        self.postgres.kill()
        self._expect_play_without_database()
        self.postgres.start()

    def freeze_postgres(self):
        frozen = self.postgres.processes()
        self._signal(frozen, signal.SIGSTOP)
        try:
            self._expect_play_without_database()
        finally:
            self._signal(frozen, signal.SIGCONT)

    def kill_the_broker(self):
        self.stack.rabbitmq.kill()
        self.stack.rabbitmq.start()

    def restore_an_older_dump(self):
        self._run("pg_dump", "--format=custom", f"--file={self.dump}")
        self.expect_progress()
        for archive in self.archives:
            archive.stop()
        self._run("pg_restore", "--clean", "--if-exists", "--no-owner", "-1", self.dump)
        for archive in self.archives:
            archive.launch()

    def expect_progress(self):
        """A game that ends from now on is archived."""
        known = {*self.probe.games(), *self.probe.archived()}
        wait_for(lambda: set(self.probe.archived()) - known, "another game to be archived")

    def _freeze_the_writer(self):
        """Stops a copy again and again, until it is caught holding the writers' lock."""
        victim, deadline = self.archives[0], time.monotonic() + 30
        held = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted"
        while time.monotonic() < deadline:
            if psutil.Process(victim.pid).status() == psutil.STATUS_RUNNING:
                os.kill(victim.pid, signal.SIGSTOP)
                holders = [self._run("psql", "-At", "-c", held) for _ in range(2)]
                if holders[0] and holders[0] == holders[1]:
                    return victim
                os.kill(victim.pid, signal.SIGCONT)
            time.sleep(0.003)
        raise SystemExit("FAILED: no archive was caught in a transaction")

    def _expect_play_without_database(self):
        [gateway] = self.stack.copies_of("gateway")
        url = f"{self.stack.gateway_urls[0]}/api/leaderboard"
        wait_for(lambda: httpx.get(url, trust_env=False).status_code == 503, "a 503")
        waiting = len(self.probe.games())
        wait_for(lambda: len(self.probe.games()) > waiting + 30, "30 more games to end")
        assert gateway.is_ready(), "the gateway is not ready"

    def _signal(self, processes, number):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def _run(self, program, *arguments):
        command = [self.postgres.programs / program, f"--dbname={self.postgres.url}", *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=60).stdout


FAULTS = (
    Scene.kill_archives,
    Scene.kill_an_archive_in_a_transaction,
    Scene.freeze_an_archive_in_a_transaction,
    Scene.kill_postgres,
    Scene.freeze_postgres,
    Scene.kill_the_broker,
    Scene.restore_an_older_dump,
)


async def compare_totals(scene):
    """Each player's totals, with their records, and with what Redis counted as it paid them."""
    history = open_history(scene.postgres.url, scene.stack.settings, 30)
    problems, tables, players = [], set(), scene.probe.ids("player")
    for player in players:
        totals, recorded = (await history.read_career(player)).totals, Counter()
        for game in await history.list_games(player, "", 100_000):
            delta = json.loads(game.record)["deltas"][game.seat]
            recorded.update(games=delta != 0, wins=delta > 0, chips=delta)
            recorded.update(rating=game.rating_change or 0)
            tables.add(game.table)
        account = scene.probe.player(player)
        counts = {
            (totals.rated_games, totals.rated_wins, totals.chips),
            (recorded["games"], recorded["wins"], recorded["chips"]),
            (int(account["games"]), int(account["wins"]), int(account["balance"]) - 10_000),
        }
        if len(counts) > 1 or round(totals.rating) != 1500 + recorded["rating"]:
            problems.append(f"{player} has {counts} and a rating of {totals.rating}")
    today = day_of(now())
    by_day = sum(day.games for day in await history.list_days(range(today - 1, today + 1)))
    await history.database.close()
    opened = scene.probe.tables_opened()
    if not opened == len(tables) == by_day:
        problems.append(f"{opened} tables opened, {len(tables)} are stored, {by_day} counted")
    print(
        f"{len(tables):,} games of {opened:,} stored; totals of {len(players):,} players compared"
    )
    return problems


def main():
    parser = ArgumentParser(prog="make archive-faults ARGS=")
    parser.add_argument("--tables", type=int, default=25)
    parser.add_argument(
        "--seconds", type=int, default=200, help="of load; it must outlast the faults"
    )
    given = parser.parse_args()
    load = Workload([], given.tables, given.seconds, think_seconds=0.05, ramp_seconds=3)
    settings = {"keep_games_count": KEPT_IN_REDIS, "signups_per_minute": 0, "deal_seconds": 0}
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivatePostgres(Path(folder)) as postgres,
        private_stack(load, database_url=SecretStr(postgres.url), **settings) as (stack, aimed),
        ThreadPoolExecutor() as threads,
    ):
        stack.launch_copy("archive").start()
        scene = Scene(stack, postgres, Path(folder))
        # With no key, since a load test's own players are never archived.
        playing = threads.submit(run_load, replace(aimed, key=None), {})
        scene.expect_progress()
        for fault in FAULTS:
            began = time.monotonic()
            fault(scene)
            scene.expect_progress()
            name = fault.__name__.replace("_", " ")
            print(f"{name}: archiving again after {time.monotonic() - began:.0f} s", flush=True)
        playing.result()
        wait_for(lambda: not (scene.probe.live_tables() or scene.probe.games()), "the last games")
        problems = asyncio.run(compare_totals(scene))
        problems += [f"{one.name} has ended" for one in stack.children if not one.running]
    if problems:
        raise SystemExit("\n".join(["FAILED", *problems]))
    print("No game was lost, and none counted twice")


if __name__ == "__main__":
    main()
