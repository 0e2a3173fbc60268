"""Watchers: what they cost a table, their limits, and what lost messages and processes do."""

import asyncio
from collections import Counter

import pytest

from ddz_admin.acting import Acting
from ddz_gateway.live_tables import list_live_tables
from ddz_protocol.internal.commands import shard_of
from ddz_store.tags import shard_tag
from tests.sim.broker import nothing_reaches_gateways
from tests.sim.party import Party, connected
from tests.sim.world import simulated

UNHURRIED = {"bid_seconds": 600, "play_seconds": 600, "grace_seconds": 600}


async def ask_to_watch(world, gateway=0, **target):
    visitor = world.let_in_visitor()
    visitor.dial(world.all("gateway")[gateway])
    answer = await visitor.request("watch", **target)
    return visitor, answer.get("code", answer["type"])


async def watching(world, gateway=0, **target):
    visitor, answer = await ask_to_watch(world, gateway, **target)
    assert answer in ("table", "intermission")
    return visitor


async def all_count(world, count, players=(), watchers=()):
    def counts():
        tables = [one.table for one in players] + [one.watching.table for one in watchers]
        return {table.watchers for table in tables}

    await world.until(lambda: counts() == {count}, seconds=10)


async def friends_at_table(world, count=3):
    host, *guests = friends = await connected(world, count)
    await host.request("party_open", room="10-20")
    await world.until(lambda: host.state.party)
    for guest in guests:
        await guest.request("party_join", code=host.state.party_code)
    return friends, host.state.party_code


async def begin(world, friends):
    for friend in friends:
        await friend.request("party_ready", on=True)
    await world.until(lambda: all(friend.state.status == "playing" for friend in friends))
    return Party(world, friends)


@simulated(**UNHURRIED)
async def test_an_event_goes_once_to_each_gateway_however_many_watch_there(world):
    party = await Party.playing(world)
    world.start("gateway")
    await asyncio.sleep(1)

    async def deliveries_of_a_move():
        world.broker.published.clear()
        await party.move()
        await asyncio.sleep(0.1)
        published = world.broker.published
        return sorted(Counter(queue for queue, body in published if b'"events"' in body).values())

    assert await deliveries_of_a_move() == [1, 1]
    version = world.probe.table(party.id)["version"]
    steps = Counter()
    world.on_step = lambda process, step: steps.update([step])
    crowd = await asyncio.gather(*(watching(world, n % 3, table=party.id) for n in range(12)))
    assert steps["before shard.readings.read"] == 3
    assert world.probe.table(party.id)["version"] == version, "a move would have met a conflict"
    assert await deliveries_of_a_move() == [1, 1, 1]
    assert {watcher.watching.table.seq for watcher in crowd} == {party.mover.table.seq}

    for watcher in crowd:
        watcher.wire.cut()
    await all_count(world, 0, party.players)
    assert await deliveries_of_a_move() == [1, 1]
    assert world.probe.table(party.id)["audience"] is None


@simulated(**UNHURRIED)
async def test_with_nobody_watching_nothing_is_stored_or_asked_for_watchers(world):
    scripts = set()
    world.database.on_script = lambda link, name, arguments, reply: scripts.add(name)
    party = await Party.playing(world)
    await party.move()
    await asyncio.sleep(1)
    assert "shard.tables.commit" in scripts
    assert [name for name in scripts if "audience" in name or "watching" in name] == []
    assert world.probe.table(party.id)["audience"] is None


@simulated(**UNHURRIED, watchers_per_table=2)
async def test_places_are_shared_by_the_gateways_and_those_of_a_dead_one_come_free(world):
    world.start("gateway")
    await asyncio.sleep(1)
    players = await connected(world, 3)
    await players[2].connect(world.all("gateway")[0])
    await asyncio.gather(*(player.request("join", room="10-20") for player in players))
    await world.until(lambda: all(player.table for player in players))
    table = players[0].table.id
    answers = await asyncio.gather(*(ask_to_watch(world, n, table=table) for n in (2, 2, 2)))
    assert [answer for _, answer in answers] == ["table", "table", "too_many_watchers"]
    assert (await ask_to_watch(world, 0, table=table))[1] == "too_many_watchers"
    await all_count(world, 2, players)

    world.all("gateway")[2].kill()
    await all_count(world, 0, players)
    await all_count(world, 1, players, [await watching(world, table=table)])


@simulated(**UNHURRIED)
async def test_a_seat_is_told_the_count_again_after_each_table_frame(world):
    party = await Party.playing(world)
    await watching(world, table=party.id)
    await party.move()
    player = party.players[0]
    for show_again in (player.request("sync"), player.connect(world.all("gateway")[1])):
        since = len(player.frames)
        await show_again
        await asyncio.sleep(0.5)
        kinds = [frame["type"] for frame in player.frames[since:]]
        assert kinds[kinds.index("table") + 1] == "watchers"


@pytest.mark.parametrize(("moves", "tables_shown"), [(2, 1), (8, 2)])
@simulated(**UNHURRIED)
async def test_lost_events_are_fetched_or_else_replaced_by_a_snapshot(world, moves, tables_shown):
    party = await Party.playing(world)
    gateway = world.start("gateway")
    await asyncio.sleep(1)
    watcher = await watching(world, 2, table=party.id)
    queue = f"gateway.{gateway.service.id}"
    world.broker.fate = lambda to, body: [] if to == queue and b'"events"' in body else [0.001]
    gateway.freeze()
    for _ in range(moves):
        await party.move()
    gateway.thawed.set()
    await world.until(lambda: watcher.watching.table.seq == party.mover.table.seq, seconds=2)
    assert len(watcher.seen("table")) == tables_shown
    await Acting(world.outside().store, "ops").abort(party.id)
    await world.until(lambda: watcher.seen("finished"), seconds=2)


@simulated(**UNHURRIED)
async def test_a_late_snapshot_does_not_take_a_watcher_back(world):
    party = await Party.playing(world)
    slow = world.all("gateway")[0]
    watcher = await watching(world, 1, table=party.id)
    world.delay_once("after shard.readings.read", 1, slow)
    first = asyncio.create_task(watching(world, 0, table=party.id))
    await asyncio.sleep(0.3)
    await party.move()
    await world.until(lambda: watcher.seen("played"))
    watcher.dial(slow)
    again = watcher.send({"type": "watch", "table": party.id})
    assert (await watcher.answer_to(again))["seq"] == party.mover.table.seq
    await first


@simulated(**UNHURRIED, answer_seconds=0.5, hello_seconds=0.5)
async def test_a_watch_that_gets_no_snapshot_is_given_up_and_its_socket_closed_later(world):
    party = await Party.playing(world)
    world.delay_once("before shard.readings.read", 0.6, world.all("gateway")[0])
    visitor, answer = await ask_to_watch(world, table=party.id)
    assert answer == "unavailable"
    await visitor.request("watch", table=party.id)
    await asyncio.sleep(1)
    await visitor.request("unwatch", table="another")
    await party.move()
    await world.until(lambda: visitor.seen("played"))
    await visitor.request("unwatch")
    await party.move()
    await world.until(lambda: visitor.close_codes == [1000], seconds=1)
    assert visitor.frames[-1]["type"] == "ok"


@simulated(**UNHURRIED)
async def test_a_later_watch_replaces_an_earlier_one(world):
    first, second = await Party.playing(world), await Party.playing(world)
    watcher = await watching(world, table=first.id)
    overtaken = watcher.send({"type": "watch", "table": first.id})
    assert (await watcher.request("watch", table=second.id))["table"] == second.id
    assert watcher.seen("ok", re=overtaken["id"])
    await first.move()
    await second.move()
    await world.until(lambda: watcher.seen("played"))
    assert [event["table"] for event in watcher.seen("played")] == [second.id]


@simulated(**UNHURRIED)
async def test_a_player_watches_while_queued_and_until_their_own_game_begins(world):
    party = await Party.playing(world)
    player, *others = await connected(world, 3)
    await player.request("join", room="10-20")
    await player.request("watch", table=party.id)
    for other in others:
        await other.request("join", room="10-20")
    await world.until(lambda: player.table)
    assert player.seen("unwatched", reason="seated")
    assert (await player.request("watch", table=party.id))["code"] == "already_seated"
    await all_count(world, 0, party.players)


@simulated(**UNHURRIED)
async def test_watchers_are_told_when_the_shard_has_lost_their_game(world):
    party = await Party.playing(world)
    watcher = await watching(world, table=party.id)
    world.broker.fate = nothing_reaches_gateways
    world.kill_all("table")
    world.probe.table(party.id).delete()
    await world.until(lambda: watcher.seen("unwatched", reason="gone"), seconds=2)


@simulated(**UNHURRIED)
async def test_wrong_codes_are_counted_by_address_and_spare_those_who_watch_already(world):
    friends, code = await friends_at_table(world)
    watcher = await watching(world, code=code)
    guesses = ["", "?", "00000000", "1" * 500, "斗地主", code]
    answers = [(await ask_to_watch(world, n % 2, code=one))[1] for n, one in enumerate(guesses)]
    assert answers == ["unknown_code"] * 5 + ["too_many_tries"]
    party = await begin(world, friends)
    await world.until(lambda: watcher.seen("table", table=party.id), seconds=2)


@simulated(**UNHURRIED, bot_delay_seconds=600)
async def test_a_friends_game_is_found_after_somebody_has_joined_in_the_middle_of_it(world):
    [host], code = await friends_at_table(world, 1)
    await host.request("party_bots", on=True)
    party = await begin(world, [host])
    [latecomer] = await connected(world, 1)
    await latecomer.request("party_join", code=code)
    assert (await latecomer.request("watch", code=code))["table"] == party.id


@simulated(**UNHURRIED, watchers_per_table=1)
async def test_a_rematch_that_has_no_room_says_so(world):
    friends, code = await friends_at_table(world)
    watchers = [await watching(world, gateway, code=code) for gateway in (0, 1)]
    await begin(world, friends)
    await asyncio.sleep(1)
    assert sorted(len(one.seen("table")) for one in watchers) == [0, 1]
    assert sorted(len(one.seen("unwatched", reason="full")) for one in watchers) == [0, 1]


@simulated(**UNHURRIED, table_shards=2, bot_delay_seconds=600)
async def test_the_list_has_games_for_chips_and_a_shard_that_is_away_holds_up_no_other(world):
    await asyncio.sleep(2)  # Until every shard has had a heartbeat.
    older, newer = await Party.playing(world), await Party.playing(world)
    await begin(world, (await friends_at_table(world))[0])
    await (await connected(world, 1))[0].request("practice", room="10-20")

    async def listed():
        tables = (await list_live_tables(world.outside())).tables
        return [(table.table, table.watchers) for table in tables]

    assert await listed() == [(newer.id, 0), (older.id, 0)]
    watcher = await watching(world, table=older.id)
    assert await listed() == [(older.id, 1), (newer.id, 0)]

    await watching(world, table=newer.id)
    gateway = world.all("gateway")[0]
    world.database.shard(shard_of(newer.id)).up = False
    assert await listed() == [(older.id, 1)]
    gateway.links["redis"].link_to(shard_tag(shard_of(newer.id))).state = "silent"
    await all_count(world, 2, watchers=[watcher, await watching(world, table=older.id)])


@simulated(**UNHURRIED)
async def test_the_list_leaves_out_a_game_whose_terms_are_damaged(world):
    party = await Party.playing(world)
    await asyncio.sleep(1)
    world.probe.seating(party.id)["terms"] = "{"
    assert (await list_live_tables(world.outside())).tables == []


@simulated(**UNHURRIED, watchers_per_table=0)
async def test_the_list_is_empty_where_nobody_may_watch(world):
    await Party.playing(world)
    await asyncio.sleep(1)
    assert (await list_live_tables(world.outside())).tables == []
