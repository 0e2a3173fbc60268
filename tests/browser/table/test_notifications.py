"""A headless Chromium has no notifications and no hidden tabs, so those two are pretended.

The service worker is real, and is started under the real Content-Security-Policy.
"""

import asyncio

import pytest
from playwright.async_api import expect

from tests.harness.checked_socket import WAIT_S

pytestmark = pytest.mark.asyncio(loop_scope="session")

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The player gives `window.answer` to the browser's question.
PERMISSION = """window.questions = 0;
Object.defineProperty(Notification, "permission", {get: () => (questions ? answer : "default")});
Notification.requestPermission = async () => (questions++, answer);"""
TRAY = """() => {
    self.tray = new Map();
    registration.showNotification = async (_title, {tag, body}) => void tray.set(tag, body);
    registration.getNotifications = async ({tag}) => [{close: () => tray.delete(tag)}];
}"""


async def expect_shown(worker, *bodies):
    async with asyncio.timeout(WAIT_S):
        while await worker.evaluate("[...tray.values()]") != list(bodies):
            await worker.evaluate("new Promise(wake => setTimeout(wake, 20))")


async def test_a_hidden_tab_tells_of_a_seat_and_of_a_turn_until_they_are_over(pages, gateway):
    tab = await pages.open(socket=gateway, script=f"window.answer = 'granted'; {PERMISSION}")
    await expect(tab["#lobby"]).to_be_visible()
    await tab.press("#menu-open")
    await expect(tab["#notifications"]).to_have_attribute("aria-pressed", "false")
    async with tab.page.context.expect_event("serviceworker") as started:
        await tab.press("#notifications")
    await expect(tab["#notifications"]).to_have_attribute("aria-pressed", "true")
    worker = await started.value
    await worker.evaluate(TRAY)

    await tab.page.evaluate(SET_HIDDEN, True)
    await gateway.deal_under_way(to_move=2)
    await expect_shown(worker, "You have a seat: the game is starting.")
    gateway.played(2, ["3D"], "single")
    await expect_shown(worker, "Your turn: beat it or pass.")
    gateway.event("passed", 1, seat=0, by="timeout")
    await expect_shown(worker)

    gateway.played(2, ["4D"], "single")
    await expect_shown(worker, "Your turn: beat it or pass.")
    await tab.page.evaluate(SET_HIDDEN, False)
    await expect_shown(worker)


async def test_the_browser_is_asked_only_by_the_switch_and_a_refusal_is_shown(pages, gateway):
    tab = await pages.open(socket=gateway, script=f"window.answer = 'denied'; {PERMISSION}")
    await tab.page.evaluate(SET_HIDDEN, True)
    await gateway.deal_under_way()
    await tab.expect_my_turn()
    assert await tab.page.evaluate("questions") == 0

    await tab.press("#menu-open")
    await tab.press("#notifications")
    await expect(tab.button("Notifications are blocked")).to_have_attribute("aria-pressed", "false")
    assert await tab.page.evaluate("questions") == 1
    assert await tab.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
