"""The review beside a replay."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

HISTORY = [
    {"type": "bid", "seat": 0, "amount": 20},
    {"type": "played", "seat": 0, "cards": ["9S"]},
    {"type": "passed", "seat": 1},
    {"type": "passed", "seat": 2},
    {"type": "played", "seat": 0, "cards": ["BJ"]},
]
BLUNDER = {"best": {"type": "played", "seat": 1, "cards": ["TS"]}, "loss": 0.3, "mark": "blunder"}


async def test_a_link_opens_a_marked_move_and_the_review_leads_to_the_others(pages, gateway):
    pages.allow_refusals()
    record = record_of(["Ann", "<b>Bo</b>", "Cy"], history=[move | {"ms": 9} for move in HISTORY])
    gateway.replies["games/past"] = record
    gateway.replies["me/games"] = {"games": [record | {"seat": 1}], "next": None}
    tab = await pages.open(socket=gateway, link="#game=past&move=3")
    await expect(tab["#replay-note"]).to_have_text("Move 3 of 5: <b>Bo</b>")
    await expect(tab["#replay-terms"]).to_contain_text("Stake20Multiplier×1")
    await expect(tab['#replay-seats [data-seat="1"] .mine']).to_have_text("You")

    await expect(tab["#replay-advice"]).to_have_text("The review did not load.")
    moves = [{"best": move, "win_chance": 0.9, "loss": 0, "mark": None} for move in HISTORY]
    moves[2] = BLUNDER | {"win_chance": 0.4}
    moves[4] |= {"win_chance": 1, "mark": "blunder"}
    gateway.replies["games/past/review"] = {"moves": moves, "accuracy": [1, 0.25, None]}
    await tab.press("#replay-retry")
    await expect(tab["#replay-advice"]).to_contain_text("Blunder −30%PassBetter:")
    await tab.expect_cards("#replay-advice", ["TS"])
    await expect(tab["#review-moves [aria-current]"]).to_contain_text("Blunder −30% Better: 10")
    await expect(tab["#review-players small"]).to_contain_text(["100%", "25%", "–"])
    await expect(tab["#review-chance"]).to_contain_text("<b>Bo</b> could see: 40%")
    await expect(tab['#review-graph [data-mark="blunder"]']).to_be_visible()

    await tab.press('#review-players [data-seat="0"]')
    await expect(tab["#review-chance"]).to_contain_text("Ann could see: 90%")
    await tab["#review-graph"].click(position={"x": 1, "y": 9})
    await expect(tab["#replay-note"]).to_have_text("Move 1 of 5: Ann")
    await expect(tab["#replay-advice"]).to_have_text("Next:Bid 20")
    await tab.press('#review-moves [data-step="4"]')
    assert (await tab.copied_by("#replay-share")).endswith("/#game=past&move=5")
    await expect(tab["#replay-advice"]).to_contain_text("Blunder · gave up a certain win")

    await tab.page.reload()
    await expect(tab["#replay-note"]).to_have_text("Move 5 of 5: Ann")
    await tab.press("#bar #leave")
    await expect(tab["#lobby"]).to_be_visible()
