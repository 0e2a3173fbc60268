"""Older data, with passwords, friends' tables and games under way, is brought over."""

import asyncio
import json
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from ddz_client import Account
from ddz_protocol.internal.commands import shard_of
from ddz_store import Store
from ddz_store.audit import audit
from ddz_store.connection import Connection, connect
from ddz_store.migration import migrate
from ddz_store.policy import STORED_FORMAT
from ddz_store.preflight import UnusableRedis
from tests.harness.friends import party_where, start
from tests.harness.game import Game, eager_move
from tests.harness.lobby import Lobby
from tests.harness.probe import Probe
from tests.harness.redis_cluster import private_cluster
from tests.harness.stage import Stage, until


def read_dump(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))


DUMP = read_dump("format-1-friends")


class Killed(Exception):
    pass


@pytest.fixture(autouse=True)
def no_wait_for_quiet(monkeypatch):
    monkeypatch.setattr(migrate, "_QUIET_SECONDS", 0.001)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with private_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


def lasting(probe):
    """All but the clocks, and how long each key has left."""
    dumped = probe.dump().items()
    for name, one in dumped:
        if name.startswith("player:"):
            assert one["value"].pop("seen_at")
        if name.startswith("seating:") and "copied" not in one["value"]:
            assert one["value"].pop("key")  # It is random.
    return {
        name: (one["value"], "expires_in" in one) for name, one in dumped if "health" not in name
    }


async def killed_at(step, migration):
    """Whether it got that far. The commands of that round trip are carried out only in part."""
    send, steps = Connection._send, count()

    async def send_or_die(connection, commands):
        if next(steps) == step:
            await send(connection, commands[: max(1, len(commands) // 2)])
            raise Killed
        return await send(connection, commands)

    with mock.patch.object(Connection, "_send", send_or_die), suppress(Killed):
        await migration()
        return False
    return True


def totals(party):
    return [person["total"] for person in party["people"]]


async def play_out(players):
    game = Game(players)
    while not game.table.finished:
        table = game.mover.table
        event = await game.mover.ask(table.request_for(eager_move(table.view())))
        await game.catch_up(event["seq"])
    return game


async def assert_all_is_there(lobby):
    assert (await lobby.http.post("/api/sessions", json=DUMP["login"])).status_code == 201
    lone = await lobby.connect(Account("", "", DUMP["waiting_for_a_deal"]))
    assert (await lone.expect("table"))["practice"]

    friends = [await lobby.connect(Account("", "", token)) for token in DUMP["friends"]]
    await until(lambda: all(friend.table for friend in friends))
    assert (await friends[DUMP["bidder"]].ask(DUMP["bid"]))["type"] == "ok"
    game = await play_out(friends)
    party = await party_where(friends[0], lambda party: party["played"] == 2)
    scores = zip(DUMP["scores"], (await lobby.record(game.id))["scores"], strict=True)
    assert (party["code"], totals(party)) == (DUMP["party"], list(map(sum, scores)))
    assert (await audit(lobby.stack.store)).problems == []
    assert lobby.stack.bus.dead_letters == []


async def test_everything_survives_in_place(servers):
    stage = Stage(servers.redis_url)
    stage.probe.load(DUMP["keys"])
    async with stage, Lobby(stage) as lobby:
        await assert_all_is_there(lobby)


async def test_a_game_of_format_1_is_listed_and_its_guests_time_away_starts_now(servers):
    stage = Stage(servers.redis_url)
    stage.probe.load(read_dump("format-1")["keys"])
    began_at = time.time() * 1000
    async with stage, Lobby(stage) as lobby:
        assert [one["mode"] for one in (await lobby.get("/api/tables"))["tables"]] == ["classic"]
        for player in stage.probe.ids("player"):
            assert int(stage.probe.player(player)["seen_at"]) >= began_at - 1


async def test_friends_tables_of_format_2_keep_their_seats_hosts_sheets_and_games(servers):
    dump, stage = read_dump("format-2-friends"), Stage(servers.redis_url)
    stage.probe.load(dump["keys"])
    async with stage, Lobby(stage) as lobby:
        await lobby.expect_counts(waiting=0, playing=3)
        removed = await lobby.connect(Account("", "", dump["removed"]))
        assert (removed.frames[0]["party"], removed.frames[0]["party_left"]) == (None, "removed")

        lone = await (await lobby.connect(Account("", "", dump["lone_host"]))).expect("party")
        gone = {"games": mock.ANY, "scores": mock.ANY}
        assert lone | gone == dump["lone_party"] | {"watch_code": mock.ANY}
        assert 0 < stage.probe.stored("code", lone["watch_code"]).seconds_left() <= 3600
        assert (await removed.do("watch", code=lone["watch_code"]))["mode"] == "rob"
        await removed.do("party_join", code=lone["code"])

        friends = [await lobby.connect(Account("", "", token)) for token in dump["friends"]]
        game = await play_out(friends)
        before, scores = dump["party"], (await lobby.record(game.id))["scores"]
        after = await party_where(friends[1], lambda party: party["played"] == 3)
        for field in ("code", "room", "mode", "seat", "seats", "host", "bots"):
            assert after[field] == before[field]
        assert after["sheet"][:2] == before["sheet"]
        assert after["people"] == [
            one | {"total": one["total"] + (0 if one["seat"] is None else scores[one["seat"]])}
            for one in before["people"]
        ]
        await start(friends)
        assert (await audit(stage.store)).problems == []
        assert stage.bus.dead_letters == []


@pytest.mark.long
@pytest.mark.parametrize("dump", ["format-1-friends", "format-2-friends"])
async def test_a_migration_that_is_killed_at_any_step_can_be_run_again(servers, namespace, dump):
    results = []
    for step in count():
        probe = Probe.at(servers.redis_url, f"{namespace}-{step}")
        probe.load(read_dump(dump)["keys"])
        async with Store(connect(servers.redis_url), f"{namespace}-{step}") as store:
            was_killed = await killed_at(step, lambda store=store: migrate.migrate_in_place(store))
            await migrate.migrate_in_place(store)
        results.append(lasting(probe))
        probe.redis.delete(*probe.redis.keys(f"{namespace}-{step}:*"))  # Or each scan grows.
        if not was_killed:
            break
    assert len(results) > 10
    assert all(result == results[-1] for result in results)


async def test_a_copy_on_a_cluster_plays_on_and_leaves_the_source_untouched(servers, cluster):
    stage = Stage(cluster[1].url, in_cluster=True, table_shards=3)
    namespace = stage.store.namespace
    source_probe = Probe.at(servers.redis_url, namespace)
    source_probe.load(DUMP["keys"])
    before = source_probe.byte_for_byte()
    async with Store(connect(servers.redis_url), namespace) as source:
        for step in count(step=3):
            if not await killed_at(step, lambda: migrate.copy(source, stage.store)):
                break
            if await migrate.stored_format(stage.store) == str(STORED_FORMAT):
                break
        with pytest.raises(UnusableRedis, match="already holds"):
            await migrate.copy(source, stage.store)
    assert source_probe.byte_for_byte() == before

    # The dump's members have the first numbers, and nobody may take a member's name.
    async with stage, Lobby(stage, first_number=100) as lobby:
        await assert_all_is_there(lobby)
        await until(lambda: all(stage.probe.stored("shards")[f"heartbeat:{n}"] for n in range(3)))
        shards = set()
        while len(shards) < 3:
            shards.add(shard_of((await lobby.new_game()).id))
        found = await audit(stage.store)
        assert {shard.primary for shard in found.shards} == {f"127.0.0.1:{n.port}" for n in cluster}
        assert found.problems == []


async def test_data_that_services_are_at_work_on_is_not_copied(servers, namespace, monkeypatch):
    monkeypatch.setattr(migrate, "_STOPPING_SECONDS", 0.003)
    probe, sleep = Probe.at(servers.redis_url, namespace), asyncio.sleep
    probe.load(DUMP["keys"])

    async def heartbeat(seconds):
        probe.stored("health").add("table", 250)
        await sleep(seconds)

    monkeypatch.setattr(migrate.asyncio, "sleep", heartbeat)
    async with Store(connect(servers.redis_url), namespace) as store:
        with pytest.raises(UnusableRedis, match="stop them all"):
            await migrate.migrate_in_place(store)
        assert await migrate.stored_format(store) == "1"
