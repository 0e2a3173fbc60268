"""What can be asserted of how a table and its result look. The layout tour has the sizes."""

import pytest
from playwright.async_api import expect

from ddz_engine import DECK, pick_cards
from tests.browser.scripted_gateway import HAND, KITTY, record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALLEST_LANDSCAPE = {"width": 568, "height": 270}
MOODS = "figures => figures.map(figure => figure.dataset.mood)"
# The jokers' labels that a later card lies on, or that leave their own.
CUT_JOKERS = """() => [...document.querySelectorAll('[data-suit="J"]')].flatMap(card => {
    const label = card.querySelector(".rank").getBoundingClientRect();
    const cards = [...card.parentElement.children];
    const covers = cards.slice(cards.indexOf(card) + 1).map(one => one.getBoundingClientRect());
    const x = label.left + label.width / 2;
    const isCovered = covers.some(box => box.left < x && x < box.right && box.top < label.bottom);
    const isCut = isCovered || label.bottom > card.getBoundingClientRect().bottom;
    return isCut ? [card.closest("[id]").id] : [];
})"""
NOTE_GAINS = """() => {
    window.gains = new Set();
    const note = () => gains.add(document.getElementById("result-gain")?.textContent);
    const changes = {subtree: true, childList: true, characterData: true};
    new MutationObserver(note).observe(document.body, changes);
}"""
# Holds an animation at its start, as a loaded machine might otherwise look too late.
HOLD_ANIMATIONS = """new MutationObserver(() => {
    for (const animation of document.getAnimations()) animation.pause();
}).observe(document, {subtree: true, childList: true})"""
END_ANIMATIONS = "document.getAnimations().forEach(animation => animation.finish())"


async def expect_moods(tab, **by_place):
    for place, mood in by_place.items():
        await expect(tab[f"#figure-{place}"]).to_have_attribute("data-mood", mood)


async def test_every_figure_is_in_view_and_reacts_to_a_bomb_and_to_the_end(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True, viewport=SMALLEST_LANDSCAPE)
    await gateway.deal_under_way(to_move=1)
    await expect(tab["#figure-left"]).to_have_attribute("data-costume", "landlord")
    for place in ("left", "right", "mine"):
        assert (await tab[f"#figure-{place}"].bounding_box())["height"] >= 50

    gateway.played(1, pick_cards(DECK, "8888"), "bomb", multiplier=2)
    await expect_moods(tab, right="bombing", left="bombed", mine="glad")
    await tab.page.clock.fast_forward(3000)
    await expect_moods(tab, right="calm", left="calm", mine="calm")

    gateway.finish(winner="peasants", scores=[40, 40, -80])
    await expect_moods(tab, right="won", left="lost", mine="won")
    assert await tab["#result .figure"].evaluate_all(MOODS) == ["won", "lost", "won"]
    await expect(tab["#result-winner"]).to_contain_text("The peasants win")


@pytest.mark.parametrize(
    ("locale", "label", "counted"),
    [("en-US", "JOKER", ["Big", "Small"]), ("zh-CN", "大王", ["大", "小"])],
)
async def test_the_jokers_are_named_and_never_cut(pages, gateway, locale, label, counted):
    tab = await pages.open(socket=gateway, locale=locale)
    plane = [*pick_cards(DECK, "333444555666777"), "BJ", "8D", "8C", "9D", "9C"]
    history = [{"type": "played", "seat": 2, "cards": plane}]
    await gateway.deal_under_way(hand=[*HAND, *KITTY], history=history)
    await expect(tab["#counter dt span"]).to_have_text(counted)
    assert (await tab.card("RJ").text_content()).replace("\n", "") == label

    # A selected card of the second row rises over the first.
    await tab.card((await tab.cards_in("#hand"))[10]).press("Space")
    await expect(tab['#hand [aria-pressed="true"]']).to_have_count(1)
    assert await tab.page.evaluate(CUT_JOKERS) == []


async def test_the_chips_count_up_after_the_last_play_has_been_seen(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True, reduced_motion="no-preference")
    await gateway.deal_under_way(landlord=0, stake=2000)
    await tab.page.evaluate(NOTE_GAINS)
    gateway.finish(scores=[4000, -2000, -2000])
    await expect(tab["#result-gain"]).to_have_text("0")
    await expect(tab["#result .mine .score"]).to_have_text("+4,000")

    await expect(tab["#result-title"]).to_be_focused()
    await expect(tab["#confetti"]).to_be_attached()
    await tab.page.clock.run_for(1500)
    await expect(tab["#result-gain"]).to_have_text("+4,000")
    gains = await tab.page.evaluate("[...gains].filter(Boolean)")
    counted = [int(gain.replace(",", "")) for gain in gains]
    assert len(counted) > 5
    assert counted == sorted(counted)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_start_is_not_pressed_by_a_finger_that_was_aiming_at_a_card(pages, gateway, motion):
    tab = await pages.open(
        socket=gateway,
        viewport=SMALLEST_LANDSCAPE,
        has_touch=True,
        reduced_motion=motion,
        script=HOLD_ANIMATIONS,
    )
    await gateway.deal_under_way(landlord=0)
    await tab.expect_hand(HAND)
    hand = await tab["#hand"].bounding_box()
    gateway.finish()
    await expect(tab["#start"]).to_be_attached()
    start = await tab["#start"].evaluate("button => button.getBoundingClientRect().toJSON()")
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    assert hand["y"] < y < hand["y"] + hand["height"], "or this test proves nothing"

    await tab.page.touchscreen.tap(x, y)
    if motion == "reduce":
        await expect(tab["#result-gain"]).to_have_text("+40")
    await expect(tab["#matching"]).to_be_hidden()
    await tab.page.evaluate(END_ANIMATIONS)
    assert gateway.requests.all("join") == []
    await tab["#start"].tap()
    await gateway.requests.expect("join")


async def test_a_replay_keeps_each_hand_and_play_to_one_row(pages, gateway):
    played = [{"type": "played", "seat": 1, "cards": DECK[20:36]}]
    hands = [DECK[:20], DECK[36:37], DECK[37:]]
    gateway.replies["games/past"] = record_of(history=played, hands=hands)
    judged = {"best": played[0], "win_chance": 0.5, "loss": 0, "mark": None}
    gateway.replies["games/past/review"] = {"moves": [judged], "accuracy": [None] * 3}
    gateway.replies["me/games"] = {"games": [], "next": None}
    tab = await pages.open(socket=gateway, link="#game=past&move=2")
    await expect(tab['#replay-seats [data-seat="0"] .card']).to_have_count(20)
    for width, height in ((320, 480), (568, 270), (1024, 640), (1440, 900)):
        await tab.page.set_viewport_size({"width": width, "height": height})
        await tab.page.wait_for_function(
            """() => [...document.querySelectorAll("#replay-seats .fan")].every(fan => {
                const [first, last] = [fan.firstChild, fan.lastChild];
                const room = fan.parentElement.getBoundingClientRect();
                const end = last.getBoundingClientRect().right;
                return first.offsetTop === last.offsetTop && end <= room.right + 1;
            })"""
        )
