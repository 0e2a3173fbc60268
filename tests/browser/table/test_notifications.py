"""The notifications here are the browser's real ones. Only the tab's being hidden is pretended."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.harness.checked_socket import WAIT_S

pytestmark = pytest.mark.asyncio(loop_scope="session")

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SHOWN = """async () => {
    const registration = await navigator.serviceWorker.ready;
    return (await registration.getNotifications()).map(shown => shown.body);
}"""
COUNT_QUESTIONS = """window.questions = 0;
Notification.requestPermission = async () => (questions++, "denied");"""


async def expect_shown(tab, *bodies):
    async with asyncio.timeout(WAIT_S):
        while await tab.page.evaluate(SHOWN) != list(bodies):
            await tab.page.evaluate("new Promise(requestAnimationFrame)")


async def test_a_hidden_tab_tells_of_a_seat_and_of_a_turn_until_they_are_over(pages, gateway):
    tab = await pages.open(socket=gateway, permissions=["notifications"])
    await expect(tab["#lobby"]).to_be_visible()
    await tab.press("#menu-open")
    await expect(tab["#notifications"]).to_have_attribute("aria-pressed", "false")
    await tab.press("#notifications")
    await expect(tab["#notifications"]).to_have_attribute("aria-pressed", "true")

    await tab.page.evaluate(SET_HIDDEN, True)
    await gateway.deal_under_way(to_move=2)
    await expect_shown(tab, "You have a seat: the game is starting.")
    gateway.played(2, ["3D"], "single")
    await expect_shown(tab, "Your turn: beat it or pass.")
    gateway.event("passed", 1, seat=0, by="timeout")
    await expect_shown(tab)

    gateway.played(2, ["4D"], "single")
    await expect_shown(tab, "Your turn: beat it or pass.")
    await tab.page.evaluate(SET_HIDDEN, False)
    await expect_shown(tab)


async def test_the_browser_is_asked_only_by_the_switch_and_a_refusal_is_shown(pages, gateway):
    tab = await pages.open(socket=gateway, script=COUNT_QUESTIONS)
    await tab.page.evaluate(SET_HIDDEN, True)
    await gateway.deal_under_way()
    await tab.expect_my_turn()
    assert await tab.page.evaluate("questions") == 0

    await tab.press("#menu-open")
    await tab.press("#notifications")
    await expect(tab.button("Notifications are blocked")).to_have_attribute("aria-pressed", "false")
    assert await tab.page.evaluate("questions") == 1
    assert await tab.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
