"""A migration needs nobody to stop the old services, or to start the new ones in time."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from ddz_backup import migrating
from ddz_backup.progress import Progress
from ddz_backup.stores import Stores
from ddz_launcher.ports import free_port
from ddz_launcher.services import SERVICES, service_class
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.lifecycle import Host
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import open_store
from ddz_store import health
from ddz_store.connection import ToldToStandAside
from ddz_store.migration import migrate
from ddz_store.policy import STORED_FORMAT
from tests.formats.test_migration import read_dump
from tests.harness.game import Game
from tests.harness.lobby import Lobby
from tests.harness.probe import Probe
from tests.harness.stack import NEVER, NO_LIMITS, STEADY


@pytest.fixture
async def club(servers, namespace, monkeypatch):
    monkeypatch.setattr(migrate, "_QUIET_SECONDS", 0.001)
    monkeypatch.setattr("ddz_runtime.process.lifecycle._MIGRATION_POLL_SECONDS", 0.02)
    given = {"namespace": namespace, "port": free_port(), "ops_port": free_port()}
    settings = Settings(**{**STEADY, **NO_LIMITS, "grace_seconds": NEVER, **given})
    async with open_store(servers.redis_url, settings) as store:
        yield SimpleNamespace(
            settings=settings,
            redis_url=servers.redis_url,
            stores=Stores(store, None),
            probe=Probe.at(servers.redis_url, namespace),
            urls=[f"http://127.0.0.1:{settings.port}"],
            unused_room=lambda: "10-20",
        )


@asynccontextmanager
async def served(club):
    store = open_store(club.redis_url, club.settings)
    context = Context(club.settings, load_rooms(None), store, MemoryBus())
    running = asyncio.create_task(Host(context, list(map(service_class, SERVICES))).run())
    try:
        await asyncio.sleep(0)  # Its first step binds the port of its probes.
        async with Lobby(club) as lobby:
            yield lobby
    finally:
        running.cancel()
        await asyncio.wait([running])
    assert running.cancelled()


async def until_readyz_says(lobby, words):
    url = f"http://127.0.0.1:{lobby.stack.settings.ops_port}/readyz"
    async with asyncio.timeout(30):
        while words not in (await lobby.http.get(url)).text:  # noqa: ASYNC110 (it has no event)
            await asyncio.sleep(0.02)


def pretend_next_release(patch):
    patch.setattr(migrating, "STORED_FORMAT", STORED_FORMAT + 1)
    patch.setattr(migrate, "needs_migration", lambda _store: asyncio.sleep(0, True))


@pytest.mark.parametrize("ending", [OSError, asyncio.CancelledError], ids=["fails", "is killed"])
async def test_services_stand_aside_and_go_on_if_the_migration_is_given_up(
    club, monkeypatch, tmp_path, ending
):
    async def back_up(*_):
        await until_readyz_says(lobby, "stand aside")
        for slot in (club.stores.redis, club.stores.redis.shard(0)):
            with pytest.raises(ToldToStandAside):
                await health.tick(slot)
        raise ending

    async with served(club) as lobby:
        await until_readyz_says(lobby, "ok")
        game = await lobby.new_game()
        landlord = await game.bid_top()
        with monkeypatch.context() as patch:
            pretend_next_release(patch)
            patch.setattr(migrating, "save", back_up)
            with pytest.raises(ending):
                await migrating.migrate(club.stores, tmp_path, Progress(print))
        if ending is asyncio.CancelledError:
            assert not await migrating.migrate(club.stores, tmp_path, Progress(print))

        await until_readyz_says(lobby, "ok")
        game = Game([await lobby.connect(player.account) for player in game.seats])
        finished = await game.run_out(game.seats[landlord.table.seat])
        assert finished["winner"] == "landlord"


async def test_a_new_release_waits_for_the_migration_and_then_starts(club, tmp_path):
    club.probe.load(read_dump("format-2")["keys"])
    async with served(club) as lobby:
        await until_readyz_says(lobby, "run `ddz migrate`")
        assert await migrating.migrate(club.stores, tmp_path, Progress(print))
        await until_readyz_says(lobby, "ok")
        await lobby.connect()
