"""Friends' tables under time, lag, races and a newer release."""

import asyncio

from ddz_party_state.party import IDLE_HOST_MS
from ddz_store.policy import SCHEMA
from tests.sim.broker import promptly
from tests.sim.party import Party, connected
from tests.sim.world import simulated


async def gathered(world, count):
    host, *guests = friends = await connected(world, count)
    await host.request("party_open", room="10-20")
    await world.until(lambda: host.state.party)
    for guest in guests:
        await guest.request("party_join", code=host.state.party_code)
    await world.until(lambda: all(friend.state.party for friend in friends))
    return friends


def put_back_readiness(world, host, by_ms):
    with world.probe.party_state(host.state.party_code) as state:
        for said in state["ready"].values():
            said["since"] -= by_ms


@simulated()
async def test_ready_is_answered_and_can_be_taken_back_while_the_workers_are_behind(world):
    [host] = await gathered(world, 1)
    await host.request("party_bots", on=True)
    world.broker.fate = lambda queue, body: [0.8] if queue == "table" else promptly(queue, body)
    await asyncio.sleep(1)
    for on in (True, False, True):
        assert (await host.request("party_ready", on=on))["type"] == "ok"
    assert world.probe.tables_opened() == 0

    world.broker.fate = promptly
    await world.until(lambda: host.table)


@simulated()
async def test_a_game_that_waits_for_the_workers_does_not_start_without_a_friend_who_dropped(world):
    host, friend, _ = friends = await gathered(world, 3)
    world.broker.fate = lambda queue, body: [0.8] if queue == "table" else promptly(queue, body)
    await asyncio.sleep(1)
    for player in friends:
        await player.request("party_ready", on=True)
    friend.wire.cut()
    await world.until(lambda: not host.state.party["seats"][1]["online"])
    world.broker.fate = promptly
    await friend.connect(world.all("gateway")[0])
    await asyncio.sleep(2)
    assert world.probe.tables_opened() == 0

    await friend.request("party_ready", on=True)
    await world.until(lambda: all(player.table for player in friends))


@simulated()
async def test_friends_can_start_without_an_idle_host_who_may_come_back(world):
    host, first, second = await gathered(world, 3)
    for guest in (first, second):
        await guest.request("party_ready", on=True)
    put_back_readiness(world, host, IDLE_HOST_MS - 3_000)
    assert (await first.request("party_remove", seat=0))["code"] == "not_host"
    await world.until(lambda: second.state.party["host"] == 1, seconds=6)

    assert (await first.request("party_remove", seat=0))["type"] == "ok"
    await world.until(lambda: host.seen("party_left", reason="removed"))
    assert (await host.request("party_join", code=first.state.party_code))["type"] == "ok"
    assert (await host.request("party_remove", seat=1))["code"] == "not_host"


@simulated()
async def test_a_host_is_not_idle_while_a_seat_is_empty_or_just_after_their_game(world):
    host, guest = await gathered(world, 2)
    await guest.request("party_ready", on=True)
    put_back_readiness(world, host, IDLE_HOST_MS)
    assert (await guest.request("party_remove", seat=0))["code"] == "not_host"

    await guest.request("party_leave")
    await host.request("party_bots", on=True)
    await host.request("party_ready", on=True)
    await world.until(lambda: host.table)
    await guest.request("party_join", code=host.state.party_code)
    await guest.request("party_ready", on=True)
    put_back_readiness(world, host, IDLE_HOST_MS)
    assert (await guest.request("party_new_code"))["code"] == "not_host"
    await host.request("autoplay", table=host.table.id, on=True)
    await world.until(lambda: host.table.finished, seconds=300)
    assert (await guest.request("party_new_code"))["code"] == "not_host"


@simulated()
async def test_of_those_who_ask_at_once_only_one_gets_the_last_seat(world):
    world.start("matchmaking")
    host, _ = await gathered(world, 2)
    code, rivals = host.state.party_code, await connected(world, 4)
    answers = await asyncio.gather(*(one.request("party_join", code=code) for one in rivals))
    assert sorted(one.get("code", "ok") for one in answers) == ["ok", *["party_full"] * 3]


@simulated()
async def test_a_party_that_a_newer_release_wrote_is_left_for_a_newer_worker(world):
    host, guest = await gathered(world, 2)
    [stranger], code = await connected(world, 1), host.state.party_code
    with world.probe.party_state(code) as state:
        state |= {"written_by": SCHEMA + 1, "mode": "novel", "stakes": 3}
    stored = world.probe.party(code).fields()

    asked = host.request("party_ready", on=True), stranger.request("party_join", code=code)
    assert [one["code"] for one in await asyncio.gather(*asked)] == ["unavailable"] * 2
    assert not host.seen("party_left")
    assert (await guest.request("party_leave"))["type"] == "ok"
    await (await Party.seated(world)).move()
    assert (world.probe.party(code).fields(), world.dead_letters()) == (stored, [])


@simulated()
async def test_a_damaged_party_can_be_left_and_harms_nobody_else(world):
    [host] = await gathered(world, 1)
    world.probe.party(host.state.party_code)["state"] = "not json"
    assert (await host.request("party_ready", on=True))["code"] == "unavailable"
    assert world.dead_letters()
    await (await Party.seated(world)).move()
    assert (await host.request("party_leave"))["type"] == "ok"
    await world.until(lambda: host.seen("party_left"))
