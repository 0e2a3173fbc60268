"""The client sends entropy, and catches a server that cheats."""

import asyncio

import pytest

from ddz_client import Client, DdzError, sign_up
from tests.client.sample_frames import QUEUED, event, finished, table, upcoming, welcome
from tests.harness.dealer import CHEATS, Dealer
from tests.harness.stage import Stage


async def play(gateway, cheat=None, from_another_device=False, wild=None):
    dealer, client = Dealer(), Client(gateway.url, "token")
    greeting = welcome() | {"commitment": dealer.commitment}
    _, peer = await asyncio.gather(client.__aenter__(), gateway.accept(greeting))
    try:
        _, asked = await asyncio.gather(client.join("1-2-3"), peer.answer("join", QUEUED))
        entropy = "0" * 64 if from_another_device else asked["entropy"]
        dealt, kitty, ending = dealer.deal(entropy, cheat)
        frames = [
            table(**dealt, next=upcoming(5, 1)),
            event("landlord", 11, seat=1, stake=3, kitty=kitty, wild=wild),
            finished(12) | ending,
        ]
        if from_another_device:
            await peer.close()
            await gateway.accept(welcome("playing", "1-2-3"), *frames)
        else:
            await peer.send(*frames)
        return await client.play_game()
    finally:
        await client.__aexit__()


async def test_a_real_servers_deals_are_checked_one_after_another(servers):
    async with Stage(servers.redis_url) as stage:
        account = await sign_up(stage.urls[0], "Ann")
        async with Client(stage.urls[0], account.token) as client:
            for mode in ("classic", "wild"):
                await client.practice("10-20", mode=mode)
                assert (await client.play_game()).deal_checked


async def test_an_honest_deal_is_checked(gateway):
    assert (await play(gateway)).deal_checked


@pytest.mark.parametrize("cheat", CHEATS)
async def test_a_server_that_cheats_is_caught(gateway, cheat):
    with pytest.raises(DdzError, match=f"deal_mismatch: .*({CHEATS[cheat]})"):
        await play(gateway, cheat)


async def test_a_wild_rank_that_the_proof_does_not_give_is_caught(gateway):
    with pytest.raises(DdzError, match=r"deal_mismatch: .*cards"):
        await play(gateway, wild="B")  # No proof gives a joker.


async def test_nothing_is_claimed_of_a_game_that_another_device_asked_for(gateway):
    assert not (await play(gateway, from_another_device=True)).deal_checked
