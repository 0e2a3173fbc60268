"""One page of the game: what it shows, and what its real sockets have carried."""

import asyncio
import json

from playwright.async_api import expect

from ddz_client import PlayerState
from tests.browser.frame_log import FrameLog
from tests.harness.checked_socket import WAIT_S

POLL_MS = 2000


class Tab:
    def __init__(self, page):
        self.page = page
        self.sockets_opened = 0
        self.sent = FrameLog()
        self.received = FrameLog()
        self.state = PlayerState()
        page.on("websocket", self._watch)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def table(self):
        """The table as the Python client reads it from the same frames."""
        return self.state.table

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def room(self, room):
        return self[f'#rooms [data-room="{room}"]']

    def card(self, card):
        return self[f'#hand [data-card="{card}"]']

    async def cards_in(self, area):
        """In the order shown."""
        return await self[f"{area} [data-card]"].evaluate_all(
            "cards => cards.map(card => card.dataset.card)"
        )

    async def grips(self):
        """Where each card of the hand is picked up: on its rank, which must stay in view."""
        grips = await self["#hand .rank"].evaluate_all(
            """ranks => ranks.map(rank => {
                const {x, y, width, height} = rank.getBoundingClientRect();
                return [rank.closest("[data-card]").dataset.card, x + width / 2, y + height / 2];
            })"""
        )
        return {card: (x, y) for card, x, y in grips}

    async def expect_cards(self, area, cards, only=""):
        """Wait until `area` holds these cards and no others."""
        shown = f"{area} [data-card]{only}"
        if cards:
            wanted = ", ".join(f'[data-card="{card}"]' for card in cards)
            await expect(self[f"{shown}:is({wanted})"]).to_have_count(len(cards))
        await expect(self[shown]).to_have_count(len(cards))

    async def expect_hand(self, cards):
        await self.expect_cards("#hand", cards)

    async def expect_selected(self, cards):
        await self.expect_cards("#hand", cards, only='[aria-pressed="true"]')

    async def expect_my_turn(self):
        """Wait until the page offers a move, and has had the answer to the last one."""
        await expect(self['#action[aria-busy="false"] .controls:visible']).to_have_count(1)

    async def press(self, button):
        """By key, so that the page cannot take two quick presses at one spot for a double tap."""
        await self[button].filter(visible=True).press("Enter")

    async def escape(self):
        await self.page.keyboard.press("Escape")

    async def start_autoplay(self):
        await self.press("#autoplay")
        await self.press("#question-yes")

    async def go_back(self):
        await self.page.evaluate("history.back()")

    async def expect_history(self, *views):
        """Wait until the browser's present history entry is the one for these views."""
        await self.page.wait_for_function(
            "views => String(history.state?.views) === String(views)", arg=list(views)
        )

    async def run_clock_until(self, selector, text):
        """Run the page's stopped clock on, poll by poll, until that text is shown."""
        shown = self[selector].filter(has_text=text, visible=True)
        async with asyncio.timeout(WAIT_S):
            while not await shown.count():
                await self.page.clock.fast_forward(POLL_MS)

    async def copied_by(self, button):
        note = "addEventListener('copy', () => { window.copied = document.activeElement.value })"
        await self.page.evaluate(note)
        await self.press(button)
        return await self.page.evaluate("copied")

    async def sign_up(self, name):
        await self["#name"].fill(name)
        await self["#name"].press("Enter")

    def _watch(self, socket):
        self.sockets_opened += 1
        socket.on("framesent", lambda text: self.sent.add(json.loads(text)))
        socket.on("framereceived", lambda text: self._receive(json.loads(text)))

    def _receive(self, frame):
        self.state.apply(frame)
        self.received.add(frame)
