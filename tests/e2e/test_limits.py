"""Limits and outages, met through one more gateway whose settings are strict."""

import asyncio

import pytest

from tests.harness.checked_socket import new_id
from tests.harness.game import LOW_BID

pytestmark = pytest.mark.long

FRAMES_PER_SECOND = 5
BURST = 10
ABUSE = 100


@pytest.fixture(scope="module")
def strict_gateway(stack):
    settings = {"signups_per_minute": 2, "frames_per_second": FRAMES_PER_SECOND}
    with stack.add("gateway", **settings, answer_seconds=2) as gateway:
        yield gateway


async def ask_until_settled(player, request):
    """Send `request` again, as a client should, for as long as its refusal is not final."""
    while True:
        answer = await player.ask(request)
        if answer.get("code") not in ("rate_limited", "unavailable"):
            return answer
        await asyncio.sleep(1 / FRAMES_PER_SECOND)


async def test_address_that_signs_up_too_often_gets_429(lobby, strict_gateway):
    # Enough to pass the limit even if a new minute starts on the way.
    for _ in range(6):
        response = await lobby.http.post(f"{strict_gateway.url}/api/players", json={"name": "Ann"})
        if response.status_code != 201:
            break
    assert (response.status_code, response.json()["code"]) == (429, "rate_limited")


async def test_move_sent_too_fast_is_refused_and_succeeds_later_under_the_same_id(
    lobby, strict_gateway
):
    answer = {}
    # A stall in mid-burst earns the socket more frames, and then the test starts over.
    while answer.get("code") != "rate_limited":
        game = await lobby.new_game()
        witness = game.after(game.mover)
        bidder = await lobby.connect(game.mover.account, strict_gateway.url)
        before = await witness.snapshot()
        bid = {"type": "bid", "id": new_id(), **bidder.this_turn(), "amount": LOW_BID}
        for _ in range(BURST + 5):
            await bidder.send({"type": "cancel"})
        answer = await bidder.ask(bid)

    assert await witness.snapshot() == before
    assert (await ask_until_settled(bidder, bid))["type"] == "bid"


async def test_client_that_keeps_sending_rubbish_is_shut_out(lobby):
    player = await lobby.connect()
    for _ in range(ABUSE):
        await player.send("rubbish")
    assert await player.close_code() == 1008
    assert len(player.all("error", code="malformed")) == ABUSE


async def test_join_without_matchmaking_is_unavailable_and_succeeds_when_sent_again(
    lobby, strict_gateway
):
    player = await lobby.connect(url=strict_gateway.url)
    join = {"type": "join", "id": new_id(), "room": lobby.room}
    [matchmaking] = lobby.stack.all("matchmaking")
    await asyncio.to_thread(matchmaking.stop)
    try:
        assert matchmaking.exit_status == 0
        assert (await player.ask(join))["code"] == "unavailable"
        await lobby.expect_counts(waiting=0, playing=0)
    finally:
        await asyncio.to_thread(matchmaking.start)

    assert (await ask_until_settled(player, join))["type"] in ("queued", "ok")
    await player.expect("queued", room=lobby.room)
    await lobby.expect_counts(waiting=1, playing=0)


async def test_stopping_gateway_says_1012_and_its_player_goes_on_through_another(lobby, game):
    landlord = await game.bid_top()
    # Not on turn, so that autoplay has no move to make while they are away.
    peasant = game.after(landlord)
    gateway = lobby.stack.add("gateway")
    await asyncio.to_thread(gateway.start)
    moved = await lobby.connect(peasant.account, gateway.url)
    await asyncio.to_thread(gateway.stop)
    assert await moved.close_code() == 1012
    assert gateway.exit_status == 0

    returned = await lobby.connect(peasant.account)
    assert returned.table.hand == peasant.table.hand
    await returned.do("autoplay", table=game.id, on=False)
    game.replace(returned)
    assert (await game.run_out(landlord))["reason"] == "played"
