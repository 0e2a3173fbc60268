"""The short cuts and signals that players know from other apps."""

import pytest
from playwright.async_api import expect

from ddz_engine import ranks_of
from tests.browser.devices import Finger
from tests.browser.scripted_gateway import HAND

pytestmark = pytest.mark.asyncio(loop_scope="session")

LISTEN = """window.felt = [];
window.heard = [];
navigator.vibrate = (pattern) => felt.push(pattern);
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.speak = ({text, voice}) => heard.push(`${voice.name}: ${text}`);
speechSynthesis.getVoices = () => [
    {name: "remote", lang: "zh-CN", localService: false},
    {name: "Cantonese", lang: "zh-HK", localService: true},
    {name: "Mandarin", lang: "zh_CN", localService: true},
];"""


async def test_a_drag_keeps_to_its_row_and_picks_its_straight_and_the_felt_clears_it(
    pages, gateway
):
    tab = await pages.open(socket=gateway, has_touch=True)
    finger = Finger(tab)
    await gateway.deal_under_way()
    await tab.expect_hand(HAND)
    shown, grips = await tab.cards_in("#hand"), await tab.grips()
    first, last = shown[9], shown[-1]
    top_of_row = (await tab.card(first).bounding_box())["y"]

    await finger.hold_at(grips[first][0], top_of_row + 2)
    await finger.move_to(grips[last][0], top_of_row - 12)
    await finger.release()
    await tab.expect_selected(["8S", "7S", "6S", "5S", "4S", "3S"])

    felt = await tab["#move-left"].bounding_box()
    await finger.click_at(felt["x"] + 20, felt["y"] + 20)
    await tab.expect_selected([])

    await finger.drag(shown[0], shown[-1])
    await expect(tab['#hand [aria-pressed="true"]']).to_have_count(12)
    await tab.page.mouse.click(felt["x"] + 20, felt["y"] + 20, button="right")
    assert ranks_of((await gateway.requests.expect("play"))["cards"]) == "3456789TJQKA"


async def test_the_first_tap_after_a_quick_drag_plays(pages, gateway):
    tab = await pages.open(socket=gateway, has_touch=True)
    finger = Finger(tab)
    # Only some drags are quick enough for the browser to take them for a fling.
    for number in range(1, 7):
        await gateway.deal_under_way()
        await tab.expect_selected([])
        await tab.expect_my_turn()
        await finger.drag("8S", "3S")
        await finger.play()
        gateway.answer(await gateway.requests.expect("play", number), "ok")


async def test_a_turn_is_marked_and_plays_are_spoken_and_can_be_looked_up(pages, gateway):
    tab = await pages.open(socket=gateway, has_touch=True, locale="zh-CN", script=LISTEN)
    await gateway.deal_under_way(to_move=1)
    await tab["#counter-switch"].tap()
    await expect(tab["#table-tools button"]).to_have_text(["上一轮", "记牌器", "托管"])
    await expect(tab.page).to_have_title("斗地主")

    gateway.played(1, ["JD", "JC"], "pair")
    gateway.event("passed", 0, seat=2, by="player")
    await expect(tab.page).to_have_title("● 轮到你了 · 斗地主")
    assert await tab.page.evaluate("[felt.length, heard]") == [
        1,
        ["Mandarin: 对勾", "Mandarin: 不要"],
    ]

    gateway.event("passed", 1, seat=0, by="player")
    gateway.played(1, ["4D"], "single")
    await tab.press("#last-trick-open")
    await tab.expect_cards("#tricks section:first-child", ["JD", "JC"])
    await tab.expect_cards("#tricks section:last-child", ["4D"])


async def test_quick_start_names_its_room_and_the_menu_has_full_screen(pages, gateway):
    tab = await pages.open(socket=gateway)
    await tab.button("Settings").click()
    await tab.button("Full screen").click()
    await expect(tab["#full-screen"]).to_have_attribute("aria-pressed", "true")

    # 10,000 chips would be let into 50-100, but could not bear four of its worst losses.
    await expect(tab["#quick-room"]).to_have_text("Casual")
    await tab["#quick-start"].click()
    assert (await gateway.requests.expect("join"))["room"] == "10-20"
