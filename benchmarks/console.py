"""What each of the console's screens costs with 100,000 accounts."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from redis import Redis

from ddz_history.migrations import make_tables
from ddz_launcher.servers.redis import PrivateRedis
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import open_history, open_store
from ddz_store.home.names import folded
from tests.harness.console import Console
from tests.harness.probe import Probe
from tests.harness.servers import installed_binaries

_ACCOUNTS = 100_000
_ROUNDS = 3
_SYLLABLES = ["an", "bo", "chen", "da", "li", "mei", "or", "ta", "小", "明", "王", "林"]
# Only what the console reads, and many to a call, so that making them takes seconds.
_ADD_ACCOUNTS = """
for at = 1, #ARGV, 3 do
  local id, name, folded = ARGV[at], ARGV[at + 1], ARGV[at + 2]
  redis.call('HSET', KEYS[1] .. 'player:' .. id, 'name', name, 'folded', folded,
    'balance', 10000, 'games', 0, 'wins', 0, 'epoch', 0)
  redis.call('ZADD', KEYS[1] .. 'names', 0, folded .. '\\t' .. id)
end
"""


def measure_screens() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateRedis(installed_binaries(), Path(folder), "appendonly no\n") as redis,
    ):
        asyncio.run(_measure(redis.url, folder))


def _add_accounts(probe: Probe, namespace: str) -> None:
    chance = Random(1)
    for first in range(0, _ACCOUNTS, 1_000):
        rows = []
        for number in range(first, first + 1_000):
            name = "".join(chance.choices(_SYLLABLES, k=4)).title()
            rows += [f"{number:016x}", name, folded(name)]
        probe.redis.eval(_ADD_ACCOUNTS, 1, f"{namespace}:", *rows)


async def _measure(url: str, folder: str) -> None:
    settings, player = Settings(), f"players/{0:016x}"
    probe = Probe.at(url, settings.namespace)
    undecoded = Redis.from_url(url, protocol=2)  # Not every command in the log is text.
    _add_accounts(probe, settings.namespace)
    history = open_history(f"sqlite:///{folder}/ddz.sqlite3", settings)
    await make_tables(history.database)
    screens = {
        "overview": ["overview", "days"],
        "players, all": ["players"],
        "players, by a name's start": ["players?name=mei"],
        "players, where none fits": ["players?name=zz"],
        "one player": [player, f"{player}/rating", f"{player}/games"],
        "tables": ["tables"],
        "reports": ["reports", "suspects"],
        "server": ["notice", "invitations", "staff", "log"],
    }
    probe.redis.config_set("slowlog-log-slower-than", 0)
    probe.redis.config_set("slowlog-max-len", 100_000)
    print(
        f"{_ACCOUNTS:,} accounts; the best of {_ROUNDS}, in ms\n{'':28}  screen  longest in Redis"
    )
    async with open_store(url, settings) as store:
        context = Context(settings, load_rooms(None), store, MemoryBus(), history=history)
        async with Console(context) as console:
            viewer = await console.hire("viewer")
            for screen, paths in screens.items():
                taken, held = [], []
                for _ in range(_ROUNDS):
                    probe.redis.slowlog_reset()
                    began = time.perf_counter()
                    for path in paths:
                        (await viewer.send("GET", path)).raise_for_status()
                    taken.append(time.perf_counter() - began)
                    logged = undecoded.execute_command("SLOWLOG", "GET", 100_000)
                    held.append(max(entry[2] for entry in logged))
                print(f"{screen:28}{min(taken) * 1000:8.0f}{min(held) / 1000:18.1f}")
    await history.database.close()
