import math

import pytest
from playwright.async_api import expect

from ddz_engine import cut_point, deal_start

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGER_THAN_A_DEAL_MS = 4000
# We are seat 0, at position 3.
FIRST_CARD_GOES_TO = {"AS": "#kitty", "2S": "#seat-left", "3S": "#seat-right", "4S": "#hand"}

# The page's timers are stopped but its animations are not, so the flight is run again from here.
FIRST_LANDING = """cards => {
    const delay = (card) => parseFloat(getComputedStyle(card).animationDelay);
    const card = cards.reduce((first, other) => (delay(other) < delay(first) ? other : first));
    const parent = card.parentNode;
    card.remove();
    getComputedStyle(card).animationName;
    parent.append(card);
    const [flight] = card.getAnimations();
    flight.currentTime = flight.effect.getComputedTiming().endTime - 1;
    const {x, y, width, height} = card.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_the_first_card_flies_to_where_the_cut_says(pages, gateway):
    tab = await pages.open(socket=gateway, reduced_motion="no-preference", stop_time=True)
    for cut, place in FIRST_CARD_GOES_TO.items():
        await gateway.deal(cut=cut, deal_start=deal_start(cut_point(cut)))
        await tab.expect_cards("#effects .cut", [cut])
        landing = await tab[".flying"].evaluate_all(FIRST_LANDING)
        distances = {
            other: math.dist(landing, centre(await tab[other].bounding_box()))
            for other in FIRST_CARD_GOES_TO.values()
        }
        assert min(distances, key=distances.get) == place

        await expect(tab["#bids"]).to_be_hidden()
        await tab.page.clock.fast_forward(LONGER_THAN_A_DEAL_MS)
        await expect(tab["#bids"]).to_be_visible()


async def test_with_reduced_motion_the_cards_are_there_at_once_and_nothing_moves(pages, gateway):
    tab = await pages.open(socket=gateway, reduced_motion="reduce", stop_time=True)
    await tab.page.evaluate(
        """window.moved = [];
        for (const kind of ["animationstart", "transitionrun"]) {
            addEventListener(kind, (event) => moved.push(event.target.className));
        }"""
    )
    await gateway.deal()
    await expect(tab["#bids"]).to_be_visible()
    await expect(tab["#notice"]).to_have_text("The cut is the 4 of hearts. Your turn to bid.")
    await expect(tab[".flying"]).to_have_count(0)

    await gateway.deal_under_way(to_move=2)
    gateway.played(2, ["BJ", "RJ"], "rocket", multiplier=2)
    await expect(tab["#effects"]).to_contain_text("Rocket")
    assert await tab.page.evaluate("[...moved, ...document.getAnimations()]") == []
