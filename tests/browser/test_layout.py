"""Every screen at its most crowded, which takes tables that no legal game would reach."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from ddz_engine import DECK, pick_cards
from tests.browser.devices import Finger
from tests.browser.scripted_gateway import HAND, KITTY, ScriptedGateway, sitter

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIND_FAULTS = (Path(__file__).parent / "layout.js").read_text()
SIZES = [(1440, 900), (844, 390), (390, 844), (360, 640)]
NAMES = ["W" * 20, "斗地主" * 6 + "高手", "M" * 20]
FULL_HAND = [*HAND, *KITTY]
TWELVE = pick_cards(DECK, "3456789TJQKA")
ROOMS = [
    {"id": f"{low}-{2 * low}", "bids": [low, 2 * low], "min_balance": 64 * low}
    | {"waiting": 2, "playing": 1200}
    for low in (1, 10, 100, 1000)
]

WORDS = "h1, h2, p:not(:empty), label, input, button"
SEAT_PARTS = ".avatar, .name, .count, .tag, .chips"
TABLE_PARTS = (
    f"button, .card, .word, .clock, #stakes, #counter, #notice:not(:empty), #keys, {SEAT_PARTS}"
)
RESULT_PARTS = f"{WORDS}, .term, .card, .avatar, .name, .who small, .score"


class Inspection:
    """Collects faults, so that one failure tells of every screen."""

    def __init__(self, tab):
        self.faults = []
        self._tab = tab

    async def look_at(self, scene, within, parts, may_scroll=":not(*)"):
        await expect(self._tab[within]).to_be_visible()
        asked = {"within": within, "parts": parts, "mayScroll": may_scroll}
        found = await self._tab.page.evaluate(FIND_FAULTS, asked)
        self.faults += [f"{scene}: {fault}" for fault in found]


async def look_at_the_lobby(tab, inspection):
    await expect(tab["#rooms li"]).to_have_count(len(ROOMS))
    await inspection.look_at("lobby", "#app", f"{WORDS}, #profile, .room > :not(.emblem)")
    await tab["#help-open"].press("Enter")
    await inspection.look_at("help", "#help", "h2, button, #help-body", may_scroll="#help-body")
    await tab.page.keyboard.press("Escape")
    await tab.room("10-20").press("Enter")
    await tab.page.clock.fast_forward(4000)
    await expect(tab["#accept-bots"]).to_be_visible()
    await inspection.look_at("matching", "#matching", f"{WORDS}, .avatar")


async def look_at_the_table(tab, gateway, inspection):
    await gateway.deal(bids=[1, 2, 3], seats=[sitter(name) for name in NAMES])
    await expect(tab["#bids"]).to_be_visible()
    await inspection.look_at("bidding", "#app", TABLE_PARTS)

    crowded = {
        "landlord": 0,
        "stake": 2000,
        "multiplier": 16,
        "hand": FULL_HAND,
        "history": [{"type": "played", "seat": seat, "cards": TWELVE} for seat in range(3)],
        "seats": [sitter(NAMES[0], cards_left=20)]
        + [sitter(name, cards_left=2, online=False, autoplay=True) for name in NAMES[1:]],
    }
    await gateway.deal_under_way(to_move=0, **crowded)
    await tab.expect_hand(FULL_HAND)
    await inspection.look_at("our turn", "#app", TABLE_PARTS)
    # Twenty taps can select twenty cards only if each hits a card of its own.
    await Finger(tab).select(await tab.cards_in("#hand"))
    await tab.expect_selected(FULL_HAND)
    await tab.page.keyboard.press("Enter")
    gateway.answer(await gateway.requests.expect("play"), "error", code="does_not_beat")
    await expect(tab["#notice.problem"]).to_be_visible()
    await inspection.look_at("refused", "#app", TABLE_PARTS)

    await gateway.deal_under_way(to_move=1, **crowded)
    await tab.expect_cards("#move-mine", TWELVE)
    await inspection.look_at("our play", "#app", TABLE_PARTS)
    gateway.event("seat", to_move=1, seat=0, online=True, autoplay=True)
    await expect(tab["#take-back"]).to_be_visible()
    await inspection.look_at("autoplay", "#app", TABLE_PARTS)


async def look_at_the_result(gateway, inspection):
    seats = [sitter(name) for name in NAMES]
    await gateway.deal_under_way(practice=True, stake=2000, seats=seats)
    gateway.finish(
        winner="peasants",
        spring="anti_spring",
        bombs=5,
        multiplier=16,
        scores=[32_000, 32_000, -64_000],
        hands=[[], DECK[:17], DECK[17:36]],
    )
    await inspection.look_at("result", "#result", RESULT_PARTS)


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
@pytest.mark.parametrize(("width", "height"), SIZES)
async def test_nothing_overlaps_or_leaves_the_screen_and_every_card_can_be_tapped(
    tabs, width, height, locale
):
    gateway = ScriptedGateway(NAMES[0], rooms=ROOMS)
    tab = await tabs.open(
        socket=gateway,
        stop_time=True,
        locale=locale,
        viewport={"width": width, "height": height},
        has_touch=width < 1000,
    )
    inspection = Inspection(tab)

    await look_at_the_lobby(tab, inspection)
    await look_at_the_table(tab, gateway, inspection)
    await look_at_the_result(gateway, inspection)
    # The screen that asks for a name has the most to say when an account has been forgotten.
    gateway.answer(await gateway.requests.expect("hello"), "error", code="unauthorized")
    await inspection.look_at("naming", "#naming", f"{WORDS}, .crest")

    assert not inspection.faults, "\n".join(inspection.faults)
