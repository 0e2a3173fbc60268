"""What accounts and records take of Redis's memory."""

import asyncio
import tempfile
from pathlib import Path

from ddz_launcher.servers.redis import PrivateRedis
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.storage import open_store
from ddz_store import policy
from ddz_store.home.history import archive, retention
from tests.harness.probe import Probe
from tests.harness.servers import installed_binaries
from tests.history.records import played_record, settle, sign_up

_ACCOUNTS = 6_000


def measure_memory() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateRedis(installed_binaries(), Path(folder), "appendonly no\n") as redis,
    ):
        asyncio.run(_measure(redis.url))


async def _measure(url: str) -> None:
    settings, samples = Settings(), [played_record(seed) for seed in range(100)]
    probe = Probe.at(url, settings.namespace)

    def used() -> int:
        # These two hold only the last minutes' payments and games.
        for name in ("recent-balances", "unpublished"):
            probe.stored(name).delete()
        return probe.redis.info("memory")["used_memory"]

    async with open_store(url, settings) as store:
        await settle(store, probe, [([await sign_up(store), "", ""], samples[0])])  # Loads scripts.
        empty = used()
        players = [await sign_up(store, f"Player {number}") for number in range(_ACCOUNTS)]
        print(f"A new guest: {(used() - empty) / _ACCOUNTS:,.0f} bytes")
        tables = [(players[at : at + 3], samples[at % 100]) for at in range(0, _ACCOUNTS, 3)]
        for _ in range(policy.MOVEMENTS_KEPT):
            await settle(store, probe, tables)
        with_records = used()
        while (
            waiting := await archive.read_waiting(store, database="any", batches=0, most=500)
        ).games:
            taken = " ".join(f"{game.filed_at} {game.table}" for game in waiting.games)
            await archive.mark_archived(
                store, database="any", batches=0, games=taken, deleted_players=""
            )
            trim = retention.Trim(records="archived", keep_ms=0, keep_count=0, most=500)
            await retention.trim(store, [trim])
        games = len(tables) * policy.MOVEMENTS_KEPT
        print(f"A guest after 20 games or more: {(used() - empty) / _ACCOUNTS:,.0f} bytes")
        print(f"A record, with its lines in lists: {(with_records - used()) / games:,.0f} bytes")
