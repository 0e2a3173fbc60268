"""A Redis that runs out of memory: what gives way, what is refused, and what goes on."""

import pytest
from redis import Redis

from ddz_cli.live import with_store
from ddz_launcher.servers.redis import PrivateRedis
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process.service import Context
from ddz_store import Store, policy
from ddz_store.audit import audit
from ddz_store.connection import Options, connect
from ddz_store.home.history import archive
from ddz_store.snapshot.reading import Snapshot
from ddz_timer.records import RecordKeeper
from tests.harness.lobby import Lobby
from tests.harness.probe import Probe
from tests.harness.servers import installed_binaries
from tests.harness.stage import Stage, until
from tests.history.records import bare_record, now, settle, sign_up
from tests.tournaments.cup import Cup, games_of, landlord_wins

WITH_A_DATABASE = {"database_url": "postgresql://away/ddz"}
PRACTICE = bare_record(practice=True, deltas=(0, 0, 0))


class SmallRedis(PrivateRedis):
    def __init__(self, folder):
        super().__init__(installed_binaries(), folder)
        self.client = Redis.from_url(self.url)

    def fill_to(self, share):
        """0 lifts the limit."""
        used = self.client.info("memory")["used_memory"]
        self.client.config_set("maxmemory", round(used / share) if share else 0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with SmallRedis(tmp_path_factory.mktemp("small")) as started:
        # So that scripts and connections change its use of memory by a small share only.
        started.client.setrange("ballast", 50_000_000, "!")
        yield started


@pytest.fixture
def redis(server, monkeypatch):
    monkeypatch.setattr("ddz_store.connection._CONDITION_SECONDS", 0)
    monkeypatch.setattr("ddz_timer.records._FRESH_MS", 0)
    yield server
    server.fill_to(0)


@pytest.fixture
async def lobby(redis):
    async with Stage(redis.url) as stage, Lobby(stage) as opened:
        yield opened


@pytest.fixture
async def store(redis, namespace):
    async with Store(connect(redis.url, Options(writes_when_full=True)), namespace) as opened:
        yield opened


@pytest.fixture
def probe(redis, namespace):
    return Probe.at(redis.url, namespace)


async def filed(store, probe, *records):
    players = [await sign_up(store) for _ in range(3)]
    return [one.table for one in await settle(store, probe, [(players, one) for one in records])]


async def trim(store, **settings):
    keeper = RecordKeeper(Context(Settings(**settings), {}, store, MemoryBus()))
    while await keeper.trim() < 1:
        pass


@pytest.mark.parametrize("share", [0.92, 1.5])
async def test_newcomers_and_practice_are_refused_while_games_end_and_are_paid(lobby, redis, share):
    game, idle = await lobby.new_game(), await lobby.connect()
    redis.fill_to(share)

    refused = await lobby.http.post("/api/players", json={"name": "Lin"})
    assert (refused.status_code, refused.json()["code"]) == (503, "server_full")
    assert "full" in refused.json()["message"]
    assert await idle.refusal("practice", room=lobby.room) == "server_full"
    if share > 1:
        assert await idle.refusal("join", room=lobby.room) == "server_full"
    else:
        assert (await idle.do("join", room=lobby.room))["type"] == "queued"

    winner = await game.bid_top()
    await game.run_out(winner)
    landlord = game.seats.index(winner)
    loser = game.seats[landlord - 1]
    await loser.expect("finished")
    assert (await lobby.me(winner))["balance"] > 10_000
    assert (
        await lobby.http.delete("/api/me", headers={"X-DDZ-Token": loser.account.token})
    ).is_success
    names = [seat["name"] for seat in (await lobby.record(game.id))["seats"]]
    assert (names[landlord], names[landlord - 1]) == (winner.account.name, "(deleted)")
    assert (await audit(lobby.stack.store)).problems == []


def test_a_command_says_that_redis_is_full(redis, namespace, monkeypatch, tmp_path):
    monkeypatch.setattr("ddz_cli.live.configure_logs", lambda *_: None)  # It lasts for the process.
    monkeypatch.setenv("DDZ_REDIS_URL", redis.url)
    monkeypatch.setenv("DDZ_NAMESPACE", namespace)
    redis.fill_to(1.5)
    with pytest.raises(StartupError, match=r"^Redis is full; raise its maxmemory"):
        with_store(tmp_path, sign_up)


async def test_past_the_limit_only_practice_gives_way_until_redis_is_nearly_full(
    store, probe, redis
):
    limits = WITH_A_DATABASE | {"keep_games_count": 2, "keep_unarchived_count": 2}
    *for_chips, _, _ = await filed(store, probe, *[bare_record()] * 4, PRACTICE, PRACTICE)
    for share in (0, 0.87):
        redis.fill_to(share)
        await trim(store, **limits)
        assert probe.games() == sorted(probe.ids("game")) == for_chips
    redis.fill_to(0.95)
    await trim(store, **limits)
    assert probe.games() == sorted(probe.ids("game")) == for_chips[-2:]
    assert probe.history(probe.ids("player")[0]) == for_chips[-2:]


async def test_a_played_tournament_gives_way_only_in_a_nearly_full_redis(lobby, redis):
    probe, kept = lobby.stack.probe, policy.ENDED_TOURNAMENTS_KEPT
    played, players = await Cup.started(lobby, 3)
    await landlord_wins(*await games_of(players))
    await until(probe.ended_tournaments)
    later = [f"later-{number:04}" for number in range(kept)]
    probe.list_as_ended(dict.fromkeys(later, 2 * now()))
    probe.list_as_ended({f"empty-{number}": -(2**50) for number in range(kept)})

    cancelled = await Cup.made(lobby)
    await cancelled.do("cancel")
    await until(lambda: cancelled.id in probe.ended_tournaments())
    await trim(lobby.stack.store)
    assert probe.ended_tournaments()[kept - 1 :] == [cancelled.id, played.id, *later]

    redis.fill_to(0.95)
    await trim(lobby.stack.store)
    assert probe.ended_tournaments() == later
    assert probe.ids("tournament") == []


async def test_the_only_copy_of_a_game_goes_neither_early_nor_during_a_backup(
    store, probe, redis, monkeypatch
):
    monkeypatch.setattr("ddz_timer.records._UNARCHIVED_ALWAYS_KEPT", 1)
    tables, backup = await filed(store, probe, *[bare_record()] * 3), Snapshot(store)
    redis.fill_to(0.87)
    await trim(store)
    assert probe.games() == tables
    redis.fill_to(0.95)
    assert await backup.begin()
    await trim(store)
    assert probe.games() == tables
    await backup.end()
    await trim(store)
    assert probe.games() == tables[-1:]


async def test_archived_records_and_practice_make_room(store, probe, redis):
    archived, waiting, _ = await filed(store, probe, bare_record(), bare_record(), PRACTICE)
    await archive.read_waiting(store, database="one", batches=0, most=1)
    await archive.mark_archived(
        store,
        database="one",
        batches=1,
        games=f"{now()} {archived}",
        deleted_players="",
        corrected=0,
    )
    redis.fill_to(0.7)
    await trim(store, **WITH_A_DATABASE)
    assert len(probe.ids("game")) == 3
    redis.fill_to(0.92)
    await trim(store, **WITH_A_DATABASE)
    assert probe.ids("game") == [waiting]


async def test_with_no_database_a_lower_count_frees_a_full_redis_of_practice_first(
    store, probe, redis, monkeypatch
):
    monkeypatch.setattr("ddz_timer.records._AT_ONCE", 2)
    monkeypatch.setattr("ddz_runtime.config.settings._GAMES_IN_REDIS", 2)
    tables = await filed(store, probe, *[bare_record()] * 3, *[PRACTICE] * 5)
    await trim(store, keep_games_count=4)
    assert probe.games() == [*tables[:3], tables[-1]]
    await trim(store)  # With no count set, no game for chips goes while there is room.
    assert probe.games() == tables[:3]
    redis.fill_to(1.5)
    await trim(store, keep_games_count=1)
    assert probe.ids("game") == [tables[2]]
