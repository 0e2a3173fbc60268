"""The archive on PostgreSQL: how fast it takes games in, what reads cost, and what moves pay."""

import asyncio
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

import psutil
import psycopg
from pydantic import SecretStr

from ddz_history.migrations import migrate
from ddz_history.reading import History
from ddz_launcher.ports import free_port
from ddz_launcher.servers.redis import PrivateRedis
from ddz_launcher.service_process import ServiceProcess
from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.runner import run_load
from ddz_loadtest.summary import failures
from ddz_loadtest.workload import Workload
from ddz_protocol.messages import to_text
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.storage import check_store, open_history, open_store
from tests.harness.machines.postgres import PrivatePostgres
from tests.harness.probe import Probe
from tests.harness.servers import installed_binaries
from tests.history.records import played_record, settle, sign_up

_WAITING_GAMES, _PLAYERS = 10_000, 5_000
_STORED_GAMES = (10_000, 1_000_000)
_READS_A_ROUND = 200

# Ten games to a player, who so sits in about thirty. Keys are built last, which is faster.
_FILL = """
SET search_path TO {schema};
ALTER TABLE seats DROP CONSTRAINT seats_pkey;
INSERT INTO games SELECT lpad(to_hex(n), 20, '0'), n, true, 0,
    md5((3 * floor(random() * {players} / 3))::text),
    md5((3 * floor(random() * {players} / 3) + 1)::text),
    md5((3 * floor(random() * {players} / 3) + 2)::text), 40, -20, -20, '\\x{record}'
    FROM generate_series(1, {games}) n;
INSERT INTO seats SELECT player, id, seat - 1, finished_at, 1500, 5 FROM games,
    unnest(ARRAY[player_0, player_1, player_2]) WITH ORDINALITY AS seated(player, seat);
ALTER TABLE seats ADD PRIMARY KEY (player, game);
INSERT INTO players SELECT md5(n::text), 1200 + random() * 600, random() * 200 - 100, '',
    0, 30, 15, 0, 1, 30, 15, 10, 5, 20, 10, 0, 0, 0, 0, 0 FROM generate_series(0, {players} - 1) n;
ANALYZE games, seats, players;
"""


@contextmanager
def _postgres(**settings: str) -> Iterator[tuple[PrivatePostgres, Path]]:
    with tempfile.TemporaryDirectory() as name, PrivatePostgres(Path(name), **settings) as postgres:
        yield postgres, Path(name)


def _cpu_seconds(*processes: psutil.Process) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def measure_intake() -> None:
    with _postgres() as (postgres, folder), PrivateRedis(installed_binaries(), folder) as redis:
        urls = {"redis_url": SecretStr(redis.url), "database_url": SecretStr(postgres.url)}
        settings = Settings(**urls, ops_port=free_port())
        probe = Probe.at(redis.url, settings.namespace)
        asyncio.run(_settle_games(redis.url, settings, probe))
        with ServiceProcess("archive", settings, name="archive", log_folder=folder) as archive:

            def reading() -> list[float]:
                own = [_cpu_seconds(psutil.Process(one.pid)) for one in (archive, redis)]
                left = probe.redis.zcard(f"{settings.namespace}:games")
                return [-left, time.monotonic(), *own, _cpu_seconds(*postgres.processes())]

            first = last = reading()
            while last[0] and archive.running:
                time.sleep(0.1)
                last = reading()
    games, seconds, *cpu = (after - before for before, after in zip(first, last, strict=True))
    parts = zip(("archive", "Redis", "PostgreSQL"), cpu, strict=True)
    print(f"One copy took in {games:,} games of {_PLAYERS:,} players at {games / seconds:,.0f}/s")
    print("µs of CPU a game: " + ", ".join(f"{name} {s / games * 1e6:.0f}" for name, s in parts))


async def _settle_games(url: str, settings: Settings, probe: Probe) -> None:
    rng, samples = Random(1), [played_record(seed, seed % 3) for seed in range(100)]
    async with open_store(url, settings) as store:
        await check_store(store)
        # Only while filling, which is not measured.
        probe.redis.config_set("appendfsync", "no")
        players = []
        while len(players) < _PLAYERS:
            players += await asyncio.gather(*(sign_up(store) for _ in range(50)))
        for _ in range(_WAITING_GAMES // len(samples)):
            await settle(store, probe, [(rng.sample(players, 3), one) for one in samples])
        probe.redis.config_set("appendfsync", "always")


def measure_reads(rounds: int = 7) -> None:
    # Only reads are measured, so the filling need not be durable.
    with _postgres(fsync="off", wal_level="minimal", max_wal_senders="0") as (postgres, _):
        asyncio.run(_compare_reads(postgres, rounds))


async def _compare_reads(postgres: PrivatePostgres, rounds: int) -> None:
    filled = [await _filled(postgres.url, games) for games in _STORED_GAMES]
    reads = {
        "a page of history": lambda history, player: history.list_games(player, "", 21),
        "the leaderboard": lambda history, _: history.list_leaders(200),
        "the week's leaderboard": lambda history, _: history.list_leaders(200, week=1),
        "a profile": lambda history, player: history.read_career(player),
    }
    for name, read in reads.items():
        costs: list[list[float]] = [[], []]
        for _ in range(rounds):
            for (history, players), spent in zip(filled, costs, strict=True):
                before = time.process_time() + _cpu_seconds(*postgres.processes())
                for player in Random().choices(players, k=_READS_A_ROUND):
                    assert await read(history, player)
                after = time.process_time() + _cpu_seconds(*postgres.processes())
                spent.append((after - before) / _READS_A_ROUND * 1000)
        small, large = map(median, costs)
        print(f"{name}: {small:.2f} ms of CPU, then {large:.2f} ms: {large / small:.2f}×")
    for history, _ in filled:
        await history.database.close()


async def _filled(url: str, games: int) -> tuple[History, list[str]]:
    schema = f"games_{games}"
    history = open_history(url, Settings(namespace=schema), 60)
    await migrate(history.database)
    record = zlib.compress(to_text(played_record(1)).encode()).hex()
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as sql:
        await sql.execute(
            _FILL.format(schema=schema, games=games, players=games // 10, record=record)
        )
        players = [player async for (player,) in await sql.execute("SELECT id FROM players")]
        size = "SELECT pg_total_relation_size('games') + pg_total_relation_size('seats')"
        [stored_bytes] = await (await sql.execute(size)).fetchone()
    print(f"{games:,} games take {stored_bytes / 1e6:,.0f} MB", flush=True)
    return history, players


def measure_moves(rounds: int = 3) -> None:
    """Two deployments, loaded in turn by real accounts: a load test's own are never archived."""
    load = Workload(urls=[], tables=60, seconds=12, think_seconds=0, ramp_seconds=12)
    settings = {"keep_games_count": 50, "signups_per_minute": 0, "frames_per_second": 0}
    ratios = []
    with _postgres(autovacuum_naptime="1h") as (postgres, _), ExitStack() as running:
        stacks = [
            running.enter_context(private_stack(load, database_url=url, **settings))
            for url in (None, SecretStr(postgres.url))
        ]
        for _ in range(rounds):
            runs = []
            for stack, aimed in stacks:
                pids = pids_of(stack)
                if stack.settings.database_url:
                    pids["postgres"] = [process.pid for process in postgres.processes()]
                runs.append(run_load(replace(aimed, key=None), pids))
                if found := failures(runs[-1], None):
                    raise SystemExit("; ".join(found))
            without, having = (run.cpu_us_per_move() for run in runs)
            own = sum(runs[1].cpu_us_per_move(name) for name in ("archive", "postgres"))
            redis = " and ".join(f"{run.cpu_us_per_move('redis'):.0f}" for run in runs)
            ratios.append(having / without)
            print(
                f"{without:.0f} µs a move without, and {having:.0f} with, of which the archive "
                f"and PostgreSQL {own:.0f}; Redis {redis}",
                flush=True,
            )
    print(f"With the archive a move costs {median(ratios):.2f}× (median of {rounds})")
