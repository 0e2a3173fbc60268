"""The client's requests, reconnections and games, against a scripted gateway."""

import asyncio
from dataclasses import replace
from itertools import islice

import pytest

from ddz_client import Client, DdzError, Patience, sign_up
from ddz_engine import Bid
from ddz_launcher.ports import free_port
from tests.client.sample_frames import QUEUED, error, event, finished, table, upcoming, welcome
from tests.harness.frame_checker import BrokenPromiseError, FrameChecker

BRISK = Patience(first_retry_s=0.001, longest_retry_s=0.01)
OK = {"type": "ok"}


@pytest.fixture
async def connect(gateway):
    """Gives a connected client, and the server's end of its socket."""
    clients = []

    async def connected(*greeting, urls=None, patience=BRISK, **options):
        client = Client(urls or gateway.url, "token", patience=patience, **options)
        _, peer = await asyncio.gather(client.__aenter__(), gateway.accept(*greeting))
        clients.append(client)
        return client, peer

    yield connected
    for client in clients:
        await client.__aexit__()


def bid_one(view):
    return Bid(view.seat, 1)


async def code_of(awaitable):
    with pytest.raises(DdzError) as raised:
        await awaitable
    return raised.value.code


async def test_client_raises_a_refusal_with_its_code(connect):
    client, peer = await connect()
    refused = asyncio.gather(code_of(client.join("x")), peer.answer("join", error("unknown_room")))
    assert (await refused)[0] == "unknown_room"


@pytest.mark.parametrize("code", ["unavailable", "rate_limited"])
async def test_client_resends_under_the_same_id(connect, code):
    client, peer = await connect()
    joining = asyncio.create_task(client.join("1-2-3"))
    first = await peer.answer("join", error(code))
    await peer.send({"type": "from_the_future"})
    assert await peer.answer("join", QUEUED) == first
    await joining
    assert client.state.status == "queued"


async def test_client_gives_up_on_a_silent_server(connect):
    client, _ = await connect(patience=replace(BRISK, request_s=0.05))
    assert await code_of(client.cancel()) == "unavailable"


async def test_client_resends_on_a_new_socket_under_the_same_id(gateway, connect):
    client, peer = await connect()
    cancelling = asyncio.create_task(client.cancel())
    first = await peer.receive("cancel")
    await peer.close(1012)
    assert await (await gateway.accept()).answer("cancel", OK) == first
    await cancelling


async def test_client_joins_again_under_a_new_id_when_it_lost_its_place(gateway, connect):
    client, peer = await connect()
    _, first = await asyncio.gather(client.join("1-2-3"), peer.answer("join", QUEUED))
    await peer.close(1013)
    second = await (await gateway.accept()).receive("join")
    assert second["room"] == "1-2-3"
    assert second["id"] != first["id"]


async def test_client_joins_again_when_a_resent_join_was_undone_by_the_drop(gateway, connect):
    client, peer = await connect()
    joining = asyncio.create_task(client.join("1-2-3"))
    first = await peer.receive("join")
    await peer.close(1012)
    peer = await gateway.accept()
    await peer.answer("join", OK)
    await joining

    playing = asyncio.create_task(client.play_game())
    assert (await peer.answer("join", error("insufficient_balance")))["id"] != first["id"]
    assert await code_of(playing) == "insufficient_balance"


@pytest.mark.parametrize(("close_code", "code"), [(4001, "replaced"), (1008, "closed")])
async def test_client_stays_away_when_told_to(gateway, connect, close_code, code):
    client, peer = await connect(welcome("queued", "1-2-3"))
    await peer.close(close_code)
    assert await code_of(client.play_game()) == code
    assert await code_of(client.cancel()) == code
    assert gateway.arrivals.empty()


async def test_client_moves_on_to_a_gateway_that_answers(gateway, connect):
    client, _ = await connect(urls=[f"http://127.0.0.1:{free_port()}", gateway.url])
    assert client.state.player["name"] == "Ann"


async def test_client_gives_up_on_a_server_that_is_not_there():
    url = f"http://127.0.0.1:{free_port()}"
    client = Client(url, "token", patience=replace(BRISK, reconnect_s=0.05))
    assert await code_of(client.__aenter__()) == "unavailable"
    assert await code_of(sign_up(url, "Ann")) == "unavailable"


def test_client_explains_an_address_without_a_scheme():
    with pytest.raises(ValueError, match=r"such as http://"):
        Client("localhost:8000", "token")


async def test_strategy_that_was_overtaken_plays_its_next_turn(connect):
    async def slow_bid(view):
        return bid_one(view)

    client, peer = await connect(welcome("playing", "1-2-3"), table())
    playing = asyncio.create_task(client.play_game(slow_bid))
    assert (await peer.answer("bid", error("stale_turn")))["turn"] == 5
    await peer.send(event("from_the_future", 11, next=upcoming(8, 0)))
    assert (await peer.answer("bid", OK))["turn"] == 8
    await peer.send(finished(12))
    result = await playing
    assert (result.table, result.seat, result.reason) == ("t1", 0, "no_bids")


async def test_illegal_move_reaches_the_strategys_author(connect):
    client, peer = await connect(welcome("playing", "1-2-3"), table())
    playing = asyncio.create_task(client.play_game(bid_one))
    await peer.answer("bid", error("invalid_bid"))
    assert await code_of(playing) == "invalid_bid"


@pytest.mark.parametrize(
    ("greeting", "seat"),
    [
        ([welcome("playing", "1-2-3"), table(next=upcoming(5, 1))], 0),
        ([welcome("queued", "1-2-3")], None),
    ],
)
async def test_client_fetches_a_game_that_ended_while_it_was_away(gateway, connect, greeting, seat):
    gateway.records["t1"] = finished(11)
    client, peer = await connect(*greeting)
    playing = asyncio.create_task(client.play_game())
    await peer.close(1012)
    await gateway.accept(welcome(last_game="t1"))
    result = await playing
    assert (result.table, result.seat, result.reason) == ("t1", seat, "no_bids")


async def test_practice_that_ended_unseen_and_left_no_record_was_resigned(gateway, connect):
    client, peer = await connect(welcome("playing", "1-2-3"), table(practice=True, next=None))
    playing = asyncio.create_task(client.play_game())
    await peer.close(1012)
    await gateway.accept(welcome(last_game="t1"))
    assert (await playing).reason == "aborted"


async def test_client_does_not_take_an_old_game_for_a_new_one(connect):
    client, _ = await connect(welcome(last_game="t0"))
    assert await code_of(client.play_game()) == "not_seated"


async def test_client_stops_waiting_in_a_queue_that_nobody_joins(connect):
    client, _ = await connect(welcome("queued", "1-2-3"), patience=replace(BRISK, quiet_s=0.01))
    assert await code_of(client.play_game()) == "timeout"


async def test_client_mends_a_gap_in_the_events_with_a_new_socket(gateway, connect):
    client, peer = await connect(welcome("playing", "1-2-3"), table(next=upcoming(5, 1)))
    playing = asyncio.create_task(client.play_game())
    await peer.send(event("clock", 12))
    await gateway.accept(welcome("playing", "1-2-3"), table(seq=12, next=None), finished(13))
    assert (await playing).reason == "no_bids"


async def test_observers_exception_stops_the_client(connect):
    client, peer = await connect(welcome("queued", "1-2-3"), observer=FrameChecker())
    await peer.send(welcome())
    with pytest.raises(BrokenPromiseError):
        await client.play_game()


def test_retry_delays_grow_to_a_ceiling_and_differ():
    delays = list(islice(Patience().retry_delays(), 20))
    assert delays[0] <= 0.1
    assert all(1 <= delay <= 2 for delay in delays[5:])
    assert len(set(delays)) == len(delays)


async def test_client_plays_a_turn_again_that_the_server_has_lost(gateway, connect):
    seated = welcome("playing", "1-2-3"), table()
    client, peer = await connect(*seated)
    playing = asyncio.create_task(client.play_game(bid_one))
    bid = event("bid", 11, seat=0, amount=1, next=upcoming(6, 1))
    await peer.answer("bid", bid)
    await peer.close(1012)

    peer = await gateway.accept(*seated)
    async with asyncio.timeout(30):
        assert (await peer.answer("bid", bid))["turn"] == 5
    await peer.send(finished(12))
    assert (await playing).reason == "no_bids"


async def test_client_finishes_a_game_again_whose_end_the_server_has_lost(gateway, connect):
    client, peer = await connect(welcome(last_game="t1"))
    await asyncio.gather(client.join("1-2-3"), peer.answer("join", QUEUED))
    playing = asyncio.create_task(client.play_game(bid_one))
    await peer.close(1012)

    peer = await gateway.accept(welcome("playing", "1-2-3"), table(next=upcoming(5, 1)))
    await peer.send(finished(11))
    assert (await playing).reason == "no_bids"


async def test_client_plays_a_turn_that_came_too_early_for_a_server_that_lost_moves(
    gateway, connect
):
    client, peer = await connect(welcome("playing", "1-2-3"), table())
    playing = asyncio.create_task(client.play_game(bid_one))
    await peer.receive("bid")
    await peer.close(1012)

    peer = await gateway.accept(welcome("playing", "1-2-3"), table(seq=9, next=upcoming(4, 2)))
    await peer.answer("bid", error("stale_turn"))
    await peer.send(event("bid", 10, seat=2, amount=0, next=upcoming(5, 0)))
    async with asyncio.timeout(30):
        await peer.answer("bid", event("bid", 11, seat=0, amount=1))
    await peer.send(finished(12))
    assert (await playing).reason == "no_bids"
