import re

import pytest
from playwright.async_api import expect

from ddz_engine import classify
from tests.browser.scripted_gateway import HAND

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_SOUNDS = """window.sounds = 0;
for (const {prototype} of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const {start} = prototype;
    prototype.start = function (...when) {
        sounds++;
        start.apply(this, when);
    };
}
window.AudioContext = class extends AudioContext {
    constructor() {
        super();
        const note = () => (document.body.dataset.audio = this.state);
        this.addEventListener("statechange", note);
        note();
    }
};
undefined"""


async def test_cards_and_buttons_have_names_and_the_turn_is_announced(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way(to_move=2, hand=[*HAND[1:], "BJ"])
    for name in ("10 of spades", "ace of spades", "small joker"):
        await expect(tab.button(name)).to_have_attribute("aria-pressed", "false")
    log = tab.page.get_by_role("log")
    await expect(log).not_to_contain_text("Your turn")

    gateway.played(2, ["QD"], "single")
    await expect(log).to_contain_text(re.compile("Cy plays .*queen of diamonds.*Your turn"))
    for role in ("button", "img", "timer"):
        named = tab.page.get_by_role(role, name=re.compile(r"\S"))
        await expect(named).to_have_count(await tab.page.get_by_role(role).count())


async def test_a_player_who_mutes_hears_nothing_even_after_a_refresh(pages, gateway):
    tab = await pages.open(socket=gateway, viewport={"width": 1024, "height": 640})
    await tab.page.evaluate(COUNT_SOUNDS)
    await gateway.deal_under_way(to_move=1)
    await tab.expect_hand(HAND)
    await tab.button("Mute").click()
    await expect(tab["body"]).to_have_attribute("data-audio", "running")

    gateway.played(1, ["3D"], "single")
    await tab.expect_cards("#move-right", ["3D"])
    assert await tab.page.evaluate("sounds") == 0

    await tab.button("Mute").click()
    gateway.played(2, ["4D"], "single")
    await tab.expect_cards("#move-left", ["4D"])
    assert await tab.page.evaluate("sounds") > 0

    await tab.button("Mute").click()
    await tab.page.reload()
    await expect(tab["#mute"]).to_have_attribute("aria-pressed", "true")


async def test_the_help_shows_each_kind_and_the_plays_that_are_refused_here(pages):
    tab = await pages.open()
    await tab.button("How to play").click()
    accepted, refused = await tab["#help .examples:not(.wild)"].evaluate_all(
        "lists => lists.map(list => [...list.children].map(item => item.dataset.ranks))"
    )
    assert len({classify(ranks).kind for ranks in accepted}) == 14
    assert {"33334444", "34445555"} < set(refused)
    assert [ranks for ranks in refused if classify(ranks)] == []
    await expect(tab["#help .examples.wild li"]).to_have_count(7)
    await tab.page.keyboard.press("Escape")
    await expect(tab["#help"]).to_be_hidden()
