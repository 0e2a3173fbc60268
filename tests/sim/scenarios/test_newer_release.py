"""During an upgrade, what a newer release has stored is left for that release's processes."""

import asyncio
import json

import pytest

from ddz_admin.looking import progress_of
from ddz_store.policy import SCHEMA
from ddz_store.shard import checks, tables
from ddz_store.tags import shard_tag
from tests.sim import clock
from tests.sim.party import Party, connected
from tests.sim.world import simulated

NEXT_FIELD = "a field of the next release"


def start_next_release(world, kind, new_mode=True):
    """Today's code, behind a link that stores tables as a next release might: under a higher
    schema, with one more field, and perhaps in a mode that today's release does not know.
    """
    process = world.start(kind)
    link = process.links["redis"].link_to(shard_tag(0))
    send = link.send

    def as_stored(field, value):
        if field == "state" and value.startswith("["):
            value = value.replace('"classic"', '"newer"') if new_mode else value
            return json.dumps([*json.loads(value), NEXT_FIELD])
        return SCHEMA + 1 if field == "schema" else value

    def as_read(reply):
        if isinstance(reply, list):
            is_table = len(reply) == len(tables.FIELDS) and reply[0] == str(SCHEMA + 1)
            return list(map(as_read, [None, *reply[1:]] if is_table else reply))
        return reply.replace('"newer"', '"classic"') if isinstance(reply, str) else reply

    async def send_as_next_release(commands):
        first, *rest = commands
        if tables.COMMIT.sha in first:
            first = tuple(map(as_stored, (None, *first), first))
        return as_read(await send([first, *rest]))

    link.send = send_as_next_release
    return process


async def game_of_the_next_release(world, new_mode=True):
    """Then a worker of each release runs, and only the next release's gateways."""
    world.kill_all("table")
    world.kill_all("gateway")
    for kind in ("table", "gateway", "gateway"):
        start_next_release(world, kind, new_mode)
    party = await Party.playing(world)
    world.start("table")
    return party


@simulated(play_seconds=5)
async def test_a_worker_neither_aborts_nor_writes_a_newer_table(world):
    party = await game_of_the_next_release(world)
    world.all("table")[0].kill()
    table = world.probe.table(party.id)
    before = table.fields()
    assert (NEXT_FIELD in before["state"], "newer" in before["state"]) == (True, True)
    assert (await party.mover.request(**_as_request(party.mover)))["code"] == "unavailable"
    await party.others[0].connect(world.all("gateway")[0])
    await asyncio.sleep(10)
    assert (table.fields(), world.dead_letters()) == (before, [])

    start_next_release(world, "table")
    await asyncio.sleep(2)
    await party.finish()
    assert world.record(party.id)["reason"] == "played"


@simulated()
async def test_an_operator_is_told_a_newer_table_from_a_corrupt_one(world):
    party = await game_of_the_next_release(world)
    shard = world.outside().store.shard(0)
    assert progress_of(await checks.inspect_table(shard, party.id))["phase"] == "newer release"
    world.kill_all("table")
    world.probe.table(party.id)["schema"] = SCHEMA
    assert progress_of(await checks.inspect_table(shard, party.id))["phase"] == "corrupt"


def _as_request(player):
    request = player.next_move()
    return {"kind": request.pop("type"), **request}


@simulated()
async def test_older_workers_hand_a_move_on_so_that_it_does_not_wait(world):
    party = await game_of_the_next_release(world)
    world.start("table")
    while not party.finished:
        started = clock.now()
        await party.move()
        assert clock.now() - started < 0.4 or party.finished
        assert NEXT_FIELD in world.probe.table(party.id)["state"]
    assert any(b'"hops"' in body for _, body in world.broker.published)
    party.assert_paid_once()


@simulated()
async def test_a_worker_does_not_deal_for_a_newer_seating(world):
    players = await connected(world, 3)
    await asyncio.gather(*(player.request("join", room="10-20") for player in players[:2]))
    workers = world.all("table")
    world.on_step = lambda process, step: process in workers and process.freeze()
    await players[2].request("join", room="10-20")
    [table] = world.probe.live_tables()
    seating = world.probe.seating(table)
    assert seating["schema"] == str(SCHEMA)
    terms = seating["terms"]
    seating.update(schema=SCHEMA + 1, terms='{"mode":"novel"}')
    world.on_step = lambda process, step: None
    for worker in workers:
        worker.thawed.set()
    await asyncio.sleep(5)
    assert (world.probe.table(table).fields(), world.record(table)) == ({}, None)
    seating.update(schema=SCHEMA, terms=terms)
    await world.until(lambda: all(player.table for player in players), seconds=2)


@pytest.mark.parametrize("new_mode", [False, True])
@simulated()
async def test_a_gateway_shows_a_newer_table_if_it_can_or_else_has_clients_reconnect(
    world, new_mode
):
    party = await game_of_the_next_release(world, new_mode)
    newer, older = world.all("gateway")[0], world.start("gateway")
    await world.until(lambda: older.service.ready)
    player, watcher = party.others[0], world.let_in_visitor()
    await player.connect(older)
    watcher.dial(older)
    watcher.send({"type": "watch", "table": party.id})
    await asyncio.sleep(1)
    for client in (player, watcher):
        assert (client.wire.open, 1012 in client.close_codes) == (not new_mode, new_mode)
    assert bool(watcher.seen("table")) is not new_mode
    await player.connect(newer)
    await asyncio.sleep(1)
    await party.finish()
    assert world.record(party.id)["reason"] == "played"
