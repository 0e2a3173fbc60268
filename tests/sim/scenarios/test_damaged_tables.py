"""Damage to a table's keys, beyond its state, must not strand its players either."""

import asyncio
from unittest import mock

import pytest

from ddz_protocol.internal.commands import Wake
from ddz_protocol.messages import to_line
from ddz_store.audit import audit
from tests.sim.party import Party
from tests.sim.world import simulated


@pytest.mark.parametrize(
    "damage",
    [
        lambda table: table.delete(),
        lambda table: table.replace_with_text(),
        lambda table: table.update(seq="many"),
        lambda table: table.update(version="new"),
        lambda table: table.remove("players"),
        lambda table: table.update(routes="?"),
    ],
    ids=["gone", "wrong type", "seq", "version", "players", "routes"],
)
@simulated(play_seconds=2)
async def test_players_of_a_table_that_cannot_be_read_are_freed(world, damage):
    party = await Party.playing(world)
    damage(world.probe.table(party.id))
    await world.until(lambda: all(player.close_codes for player in party.players), seconds=6)
    for player in party.players:
        assert player.close_codes == [1012]
    # A gateway may have noticed before any worker. Then the first socket to return wakes one.
    await party.players[0].connect(world.all("gateway")[0])
    await world.until(lambda: world.record(party.id), seconds=2)
    for player in party.players:
        assert (await player.connect(world.all("gateway")[0]))["state"] == "idle"
        assert world.balance(player) == 10_000
    await asyncio.sleep(3)
    assert len(world.dead_letters()) <= 1
    assert (world.probe.live_tables(), world.probe.playing("10-20")) == ([], 0)
    assert (await audit(world.outside().store)).problems == []


@simulated()
async def test_a_game_goes_on_when_only_its_events_are_lost(world):
    party = await Party.playing(world)
    world.probe.table(party.id).remove(*(f"e{place}" for place in range(5)))
    await party.finish()
    assert world.record(party.id)["reason"] == "played"


@simulated()
async def test_a_game_that_cannot_be_paid_is_called_off(world):
    party = await Party.playing(world)
    await party.play_to_last_move()
    broken, sound = party.others
    world.probe.player(broken.id)["balance"] = "many"
    party.mover.send(party.mover.next_move())
    await world.until(lambda: party.finished, seconds=3)
    assert world.record(party.id)["reason"] == "aborted"
    assert world.balance(sound) == 10_000
    assert ["cannot be read" in letter["reason"] for letter in world.dead_letters()] == [True]


@simulated(play_seconds=2)
async def test_players_whose_seating_is_damaged_can_play_again_on_the_same_socket(world):
    party = await Party.playing(world)
    world.probe.seating(party.id).replace_with_text()
    world.broker.put("table", to_line(Wake(party.id, seating_changed=True)))
    await world.until(lambda: party.others[0].table.finished)
    assert (await party.others[0].request("join", room="10-20"))["type"] == "queued"


@simulated(answer_seconds=1)
async def test_a_request_that_meets_a_bug_does_not_end_its_game(world):
    party = await Party.playing(world)
    with mock.patch("ddz_table.requests.hints_for", side_effect=KeyError):
        hint = await party.mover.request("hint", table=party.id, turn=party.mover.table.turn)
    assert (hint["code"], world.dead_letters()[0]["reason"]) == ("unavailable", "KeyError")
    await party.finish()
    assert world.record(party.id)["reason"] == "played"
