"""What a backup and a restore take, and how long play waits meanwhile."""

import asyncio
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
from pydantic import SecretStr

from ddz_launcher.servers.redis import PrivateRedis
from ddz_runtime.process.logs import configure_logs
from tests.backup.playing import playing
from tests.harness.ddz_command import DDZ
from tests.harness.lobby import Lobby
from tests.harness.machines.postgres import PrivatePostgres
from tests.harness.servers import installed_binaries
from tests.harness.stage import Stage, until
from tests.history.records import played_record, settle, sign_up

_GAMES_AN_ACCOUNT = 5
_SAMPLE_GAMES = 100
_CLONES_A_CALL = 2_000

# For each number: an account with its token, movements and history, and a record that is archived.
_CLONE_KEYS = """
local prefix, first, last, player, filed_at = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local samples = redis.call('ZRANGE', prefix .. 'archived', -tonumber(ARGV[6]), -1)
local balance = redis.call('HGET', prefix .. 'player:' .. player, 'balance')
for n = tonumber(first), tonumber(last) do
  local hash = redis.sha1hex(n)
  local id, game = hash:sub(1, 16), hash:sub(21)
  for _, kind in ipairs({'player:', 'movements:'}) do
    redis.call('COPY', prefix .. kind .. player, prefix .. kind .. id)
  end
  redis.call('HSET', prefix .. 'player:' .. id, 'games', 0, 'tokens', hash .. hash:sub(1, 24))
  redis.call('SET', prefix .. 'token:' .. hash .. hash:sub(1, 24), id)
  redis.call('HINCRBY', prefix .. 'chips', 'issued', balance)
  for seat = 0, 2 do redis.call('ZADD', prefix .. 'history:' .. id, 0, game .. ' ' .. seat) end
  redis.call('COPY', prefix .. 'game:' .. samples[n % #samples + 1], prefix .. 'game:' .. game)
  redis.call('ZADD', prefix .. 'archived', filed_at, game)
end
"""
# Each row is a real one with new ids, so a new column needs no change here.
_CLONE_ROWS = """
SET search_path TO "{schema}";
CREATE TEMP TABLE samples AS SELECT row_number() OVER () - 1 AS k, games AS game FROM games;
INSERT INTO games SELECT new.* FROM generate_series(1, {games}) n
    JOIN samples ON k = n % {samples}, jsonb_populate_record(game, jsonb_build_object(
    'id', 'f' || lpad(to_hex(n), 8, '0') || left(md5(n::text), 11),
    'player_0', left(md5((n % {accounts})::text), 16),
    'player_1', left(md5(((n + 1) % {accounts})::text), 16),
    'player_2', left(md5(((n + 2) % {accounts})::text), 16))) new ORDER BY n;
INSERT INTO seats (player, game, seat, finished_at, rating, rating_change)
    SELECT player, id, seat - 1, finished_at, 1500, 5 FROM games,
    unnest(ARRAY[player_0, player_1, player_2]) WITH ORDINALITY AS seated(player, seat)
    WHERE id LIKE 'f%' ORDER BY 1, 2;
INSERT INTO players SELECT new.* FROM (SELECT players AS player FROM players LIMIT 1) one,
    generate_series(0, {accounts} - 1) n, jsonb_populate_record(player, jsonb_build_object(
    'id', left(md5(n::text), 16), 'rating', 1200 + random() * 600)) new;
ANALYZE;
"""


def measure_full_size() -> None:
    _measure(100_000)


def measure_a_tenth() -> None:
    _measure(10_000)


def _measure(accounts: int) -> None:
    configure_logs("benchmark", "error")
    with (
        tempfile.TemporaryDirectory() as name,
        PrivatePostgres(folder := Path(name)) as postgres,
        PrivateRedis(installed_binaries(), folder) as redis,
    ):
        asyncio.run(_back_up_and_restore(redis.url, postgres.url, folder, accounts))


async def _back_up_and_restore(redis: str, postgres: str, folder: Path, accounts: int) -> None:
    stage, file = Stage(redis, database_url=SecretStr(postgres)), folder / "club.backup"
    servers = {"DDZ_REDIS_URL": redis, "DDZ_DATABASE_URL": postgres}
    async with stage, Lobby(stage) as lobby:
        await _fill(stage, postgres, accounts)
        print(f"{accounts:,} accounts and {accounts * _GAMES_AN_ACCOUNT:,} games", flush=True)
        async with playing(lobby, tables=10, think_seconds=0.1) as play:
            await asyncio.sleep(15)
            usual, games_before = play.waits[:], play.games
            stage.probe.redis.config_set("slowlog-log-slower-than", 1_000)
            stage.probe.redis.config_set("slowlog-max-len", 100_000)
            stage.probe.redis.slowlog_reset()
            await _run("backup", file, **servers, DDZ_NAMESPACE=stage.store.namespace)
            slow = [one["duration"] for one in stage.probe.redis.slowlog_get(-1)]
            meanwhile, games = play.waits[len(usual) :], play.games - games_before
    print(f"The file has {file.stat().st_size / 1e6:,.0f} MB; {games} games ended meanwhile")
    for when, waits in (("before", usual), ("meanwhile", meanwhile)):
        print(f"The longest wait {when}: {max(waits) * 1000:,.0f} ms, of {len(waits):,} moves")
    print(f"Redis's longest command meanwhile: {max(slow, default=0) / 1000:,.0f} ms", flush=True)
    for command in (("restore", file), ("check",)):
        await _run(*command, **servers, DDZ_NAMESPACE="restored")


async def _fill(stage: Stage, postgres: str, accounts: int) -> None:
    players = [await sign_up(stage.store) for _ in range(3)]
    samples = [(players, played_record(seed, seed % 3)) for seed in range(_SAMPLE_GAMES)]
    filed_at = (await settle(stage.store, stage.probe, samples))[0].finished_at - 60_000
    await until(lambda: len(stage.probe.archived()) == _SAMPLE_GAMES)
    prefix = await stage.store.prefix()
    for first in range(0, accounts, _CLONES_A_CALL):
        numbers = first, first + _CLONES_A_CALL - 1
        arguments = prefix, *numbers, players[0], filed_at, _SAMPLE_GAMES
        await asyncio.to_thread(stage.probe.redis.eval, _CLONE_KEYS, 0, *arguments)
    sizes = {"accounts": accounts, "games": accounts * _GAMES_AN_ACCOUNT, "samples": _SAMPLE_GAMES}
    async with await psycopg.AsyncConnection.connect(postgres, autocommit=True) as sql:
        await sql.execute(_CLONE_ROWS.format(schema=stage.store.namespace, **sizes))
        await sql.execute("CHECKPOINT")


async def _run(*arguments: str | Path, **settings: str) -> None:
    began_at, most_bytes, cpu_seconds = time.monotonic(), 0, 0.0
    environment = os.environ | settings
    with psutil.Popen([*DDZ, *arguments], env=environment, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            with suppress(psutil.Error):
                most_bytes = max(most_bytes, command.memory_info().rss)
                cpu_seconds = sum(command.cpu_times()[:2])
            await asyncio.sleep(0.02)
    if command.returncode:
        raise SystemExit(f"ddz {arguments[0]} failed")
    print(
        f"ddz {arguments[0]}: {time.monotonic() - began_at:,.0f} s, {cpu_seconds:,.0f} s of CPU, "
        f"{most_bytes / 1e6:,.0f} MB of memory",
        flush=True,
    )
