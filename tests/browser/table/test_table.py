"""What the table shows."""

from collections import Counter

import pytest
from playwright.async_api import expect

from ddz_engine import DECK, pick_cards, ranks_of
from tests.browser.scripted_gateway import HAND, KITTY, NAMES, sitter

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def expect_counter(tab, seen):
    shown = await tab["#counter [data-rank]"].evaluate_all(
        "cells => cells.map(cell => [cell.dataset.rank, +cell.querySelector('dd').textContent])"
    )
    assert Counter(dict(shown)) == Counter(ranks_of(set(DECK) - set(seen)))


async def test_a_bidder_is_offered_only_the_allowed_bids(pages, gateway):
    tab = await pages.open(socket=gateway)
    offered = tab["#bids button:visible"]
    await gateway.deal(bids=[1, 2, 3])
    await expect(offered).to_have_text(["Pass", "Bid 1", "Bid 2", "Bid 3"])

    await gateway.deal(to_move=2, bids=[1, 2, 3])
    await expect(offered).to_have_count(0)
    gateway.event("bid", to_move=0, seat=2, amount=2, by="player")
    await expect(offered).to_have_text(["Pass", "Bid 3"])
    await expect(tab["#move-left"]).to_have_text("Bid 2")

    await tab.page.keyboard.type("123")
    assert (await gateway.requests.expect("bid"))["amount"] == 3


async def test_the_next_player_sits_on_the_right(pages, gateway):
    tab = await pages.open(socket=gateway)
    for seat in range(3):
        await gateway.deal(seat=seat)
        for step, place in enumerate(("mine", "right", "left")):
            await expect(tab[f"#seat-{place} .name"]).to_have_text(NAMES[(seat + step) % 3])
    left, right = [await tab[f"#seat-{place}"].bounding_box() for place in ("left", "right")]
    assert left["x"] < right["x"]


async def test_the_counter_and_the_kitty_show_only_public_cards(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal(to_move=2)
    await expect(tab["#counter"]).to_be_visible()
    await expect(tab["#kitty"].get_by_role("img", name="face-down card")).to_have_count(3)
    await expect_counter(tab, seen=HAND)

    gateway.event("bid", to_move=None, seat=2, amount=20, by="player")
    gateway.event("landlord", to_move=2, seat=2, stake=20, kitty=KITTY)
    gateway.played(2, ["KD", "KC"], "pair")
    await tab.expect_cards("#kitty", KITTY)
    await tab.expect_cards("#move-left", ["KD", "KC"])
    await expect_counter(tab, seen=[*HAND, "KD", "KC"])


async def test_a_bomb_that_leaves_two_cards_is_shown_with_a_warning(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True)
    seats = [sitter("Ann"), sitter("Bo", autoplay=True), sitter("Cy", cards_left=6)]
    await gateway.deal_under_way(to_move=2, seats=seats)
    await expect(tab["#seat-left .tag"]).to_have_text(["Landlord"])
    await expect(tab["#seat-right .tag"]).to_have_text(["Peasant", "Autoplay"])
    await expect(tab["#move-left"].get_by_role("timer")).to_be_visible()

    gateway.played(2, pick_cards(DECK, "8888"), "bomb", multiplier=2)
    await expect(tab["#effects"]).to_contain_text("Bomb ×2")
    await expect(tab["#stake"]).to_have_text("20")
    await expect(tab["#multiplier"]).to_have_text("×2")
    await expect(tab["#seat-left"]).to_contain_text("Two left!")


async def test_the_result_explains_its_sum_and_shows_the_last_play(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way(landlord=0)
    gateway.finish(bombs=1, spring="spring", multiplier=4, scores=[160, -80, -80])
    await expect(tab["#result-sum b"]).to_have_text(["20", "2", "2", "80"])
    await expect(tab["#result"]).not_to_contain_text("capped")

    await gateway.deal_under_way(landlord=0)
    gateway.finish(bombs=1, multiplier=2, scores=[80, -40, -40])
    await expect(tab["#result-sum b"]).to_have_text(["20", "2", "40"])
    await gateway.deal_under_way(landlord=0)
    gateway.played(0, HAND[-1:], "single")
    gateway.finish()
    await expect(tab["#result-sum b"]).to_have_text(["20", "1", "20"])
    await expect(tab["#result-sum small"]).to_have_text(["Bid", "No bombs", "Each peasant pays"])
    await tab.expect_cards("#result .went-out", HAND[-1:])

    await gateway.deal_under_way(landlord=0)
    gateway.finish(bombs=4, spring="spring", multiplier=16, scores=[640, -320, -320])
    await expect(tab["#result-sum b"]).to_have_text(["20", "16", "2", "320"])
    await expect(tab["#result"]).to_contain_text("×32 is capped at ×16")
