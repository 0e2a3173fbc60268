"""Deals come from the secrets that were promised, whatever happens; and rooms that deal again."""

import asyncio
import json

import pytest
from msgspec import convert

from ddz_engine import MOST_REDEALS, commitment_of
from ddz_protocol.public.records import GameRecord
from tests.sim.party import Party, connected
from tests.sim.world import simulated

ENTROPY = [digit * 64 for digit in "abc"]


def promised(player):
    return [frame["commitment"] for frame in player.frames if frame.get("commitment")][-1]


def own_part(player):
    part = player.table.finished["proof"][player.table.seat]
    return commitment_of(part["secret"]), part["entropy"]


def checked_record(world, table):
    record = convert(world.record(table), GameRecord)
    assert record.find_mismatch() is None
    return record


async def seat(world, players, room="10-20"):
    for player, entropy in zip(players, ENTROPY, strict=True):
        await player.request("join", room=room, entropy=entropy)
    await world.until(lambda: all(one.state.status == "playing" for one in players))
    return Party(world, players)


async def pass_three_times(party):
    for _ in range(3):
        await party.world.until(lambda: any(one.table.my_turn for one in party.players))
        mover = party.mover
        await mover.request("bid", table=party.id, turn=mover.table.turn, amount=0)
        await party.agree()


async def end(party):
    await pass_three_times(party)
    await party.world.until(lambda: party.finished)


@simulated()
async def test_each_game_reveals_what_was_promised_and_sent_and_nothing_earlier(world):
    players = await connected(world, 3)
    for _ in range(2):
        commitments = list(map(promised, players))
        party = await seat(world, players)
        assert not set(commitments) & set(map(promised, players))
        shown = json.dumps([player.frames for player in players])
        await end(party)
        assert list(map(own_part, players)) == list(zip(commitments, ENTROPY, strict=True))
        assert not any(part.secret in shown for part in checked_record(world, party.id).proof)


@simulated()
async def test_a_commitment_outlasts_sockets_and_only_the_last_requests_entropy_counts(world):
    [player] = await connected(world, 1)
    commitment = promised(player)
    await player.request("join", room="10-20", entropy=ENTROPY[0])
    assert (await player.connect(world.all("gateway")[1]))["commitment"] == commitment
    later = (await player.request("practice", room="10-20"))["commitment"]
    assert (await player.connect(world.all("gateway")[0]))["commitment"] == later
    assert (await player.request("sync"))["commitment"] == later
    await player.request("resign", table=player.table.id)
    await world.until(lambda: player.table.finished)
    assert own_part(player) == (commitment, "")
    assert player.table.finished["proof"].count(None) == 2


@simulated()
async def test_friends_keep_their_seats_and_give_entropy_when_they_are_ready(world):
    players = await connected(world, 3)
    commitments = list(map(promised, players))
    await players[0].request("party_open", room="10-20")
    await world.until(lambda: players[0].state.party)
    for player in players[1:]:
        await player.request("party_join", code=players[0].state.party_code)
    for player, entropy in zip(players, ENTROPY, strict=True):
        await player.request("party_ready", on=True, entropy=entropy)
    await world.until(lambda: all(player.table for player in players))
    await end(party := Party(world, players))
    assert [player.table.seat for player in players] == [0, 1, 2]
    assert list(map(own_part, players)) == list(zip(commitments, ENTROPY, strict=True))
    checked_record(world, party.id)


@simulated()
async def test_entropy_that_is_not_64_hex_digits_is_malformed(world):
    [player] = await connected(world, 1)
    for entropy in ("", "a" * 63, "a" * 65, "a" * 64 + "\n", "A" * 64, "a:" * 32, 7):
        for kind in ("join", "practice", "party_ready"):
            answer = await player.request(kind, room="10-20", on=True, entropy=entropy)
            assert answer["code"] == "malformed"
            assert "64 lower-case hex digits" in answer["message"]


@pytest.mark.parametrize("how", ["called off", "corrupt", "lost", "unpayable"])
@simulated()
async def test_a_game_reveals_its_proof_however_it_ends(world, how):
    players = await connected(world, 3)
    commitments = set(map(promised, players))
    party = await seat(world, players)
    await party.move()
    if how == "called off":
        world.probe.seating(party.id).update(called_off=1)
        await players[0].connect(world.all("gateway")[0])
    elif how == "unpayable":
        await party.play_to_last_move()
        world.probe.stored("chips")["house"] = "much"
    elif how == "corrupt":
        world.probe.table(party.id)["state"] = "{"
    else:
        world.probe.table(party.id).delete()
    party.mover.send(party.mover.next_move())
    await world.until(lambda: world.record(party.id))
    record = world.record(party.id)
    assert record["reason"] == "aborted"
    assert {commitment_of(part["secret"]) for part in record["proof"]} == commitments


@simulated(redis_replicas=0)
async def test_secrets_that_a_failover_brings_back_are_not_used_again(world):
    first, second, third = players = await connected(world, 3)
    for player in (first, second):
        await player.request("join", room="10-20")
    world.database.home.cut_off_replicas()
    party = await seat(world, players)
    await end(party)
    revealed = {own_part(player)[0] for player in players}
    world.database.home.fail_over()
    assert commitment_of(world.probe.player(first.id)["secret"]) in revealed

    # The gateways have not heard of it yet, and two players are back in the queue.
    for gateway in world.all("gateway"):
        gateway.freeze()
    await world.until(lambda: world.probe.stored("health")["rollback"], seconds=1.5)
    world.probe.put_in_queue("10-20", third.id)
    world.probe.player(third.id)["room"] = "10-20"
    await asyncio.sleep(0.6)
    assert world.probe.tables_opened() == 0

    for gateway in world.all("gateway"):
        gateway.thawed.set()
    await world.until(lambda: all(player.close_codes for player in players))
    await asyncio.sleep(1)
    for player in players:
        welcome = await player.connect(world.all("gateway")[0])
        assert (welcome["state"], welcome["commitment"] in revealed) == ("idle", False)
    commitments = list(map(promised, players))
    await end(await seat(world, players))
    assert [own_part(player)[0] for player in players] == commitments


def deal_again_in(world, room):
    world.rooms[room] = world.rooms[room].model_copy(update={"redeal": True})


@pytest.mark.parametrize("room", ["10-20", "rob-10"])
@simulated()
async def test_three_passes_deal_the_same_three_again_and_the_proof_waits(world, room):
    deal_again_in(world, room)
    party, watcher = await seat(world, await connected(world, 3), room), world.let_in_visitor()
    watcher.dial(world.all("gateway")[0])
    await watcher.request("watch", table=party.id)
    before = {player: (player.table.seat, player.table.hand) for player in party.players}
    late_bid = party.mover.next_move()

    await pass_three_times(party)
    await world.until(lambda: all(one.seen("table", redeals=1) for one in world.clients))
    for player, (seat_before, hand) in before.items():
        assert (player.table.seat, player.table.history) == (seat_before, [])
        assert player.table.hand != hand
        assert (len(player.seen("redealt")), player.seen("finished")) == (1, [])
    assert (await party.mover.answer_to(party.mover.send(late_bid)))["code"] == "stale_turn"

    await party.finish()
    record = checked_record(world, party.id)
    assert (record.redeals, record.reason) == (1, "played")


@simulated(deal_seconds=0, grace_seconds=1, bot_delay_seconds=0)
async def test_three_who_have_all_gone_are_not_dealt_to_for_ever(world):
    deal_again_in(world, "10-20")
    party = await seat(world, await connected(world, 3))
    for player in party.players:
        player.wire.cut()
    await world.until(lambda: world.record(party.id))
    record = checked_record(world, party.id)
    assert (record.redeals, record.reason) == (MOST_REDEALS, "no_bids")
