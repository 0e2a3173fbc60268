"""The three ways to work the table. Each sends the browser real input events."""


class Mouse:
    def __init__(self, tab):
        self.tab = tab

    async def select(self, cards):
        grips = await self.tab.grips()
        for card in cards:
            await self.click_at(*grips[card])

    async def drag(self, first, last):
        await self.hold(first)
        await self.move_to(*(await self.tab.grips())[last])
        await self.release()

    async def bid(self, amount):
        await self.press(f'#bids [data-amount="{amount}"]')

    async def hint(self):
        await self.press("#hint")

    async def play(self):
        await self.press("#play")

    async def pass_(self):
        await self.press("#pass:visible, #cannot-beat:visible")

    async def press(self, button):
        await self.tab[button].click()

    async def click_at(self, x, y):
        await self.tab.page.mouse.click(x, y)

    async def hold(self, card):
        await self.move_to(*(await self.tab.grips())[card])
        await self.tab.page.mouse.down()

    async def move_to(self, x, y):
        await self.tab.page.mouse.move(x, y, steps=2)

    async def release(self):
        await self.tab.page.mouse.up()


class Finger(Mouse):
    """Playwright's touchscreen can only tap, so this one speaks Chromium's own protocol."""

    _session = None

    async def press(self, button):
        await self.tab[button].tap()

    async def click_at(self, x, y):
        await self.hold_at(x, y)
        await self.release()

    async def hold(self, card):
        await self.hold_at(*(await self.tab.grips())[card])

    async def hold_at(self, x, y):
        await self._touch("touchStart", {"x": x, "y": y})

    async def move_to(self, x, y):
        await self._touch("touchMove", {"x": x, "y": y})

    async def release(self):
        await self._touch("touchEnd")

    async def _touch(self, kind, *points):
        page = self.tab.page
        self._session = self._session or await page.context.new_cdp_session(page)
        await self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class Keyboard:
    def __init__(self, tab):
        self.tab = tab
        self._press = tab.page.keyboard.press

    async def select(self, cards):
        """Cards of these ranks: the page chooses the suits."""
        for rank, _suit in cards:
            await self._press("0" if rank == "T" else rank.lower())

    async def bid(self, amount):
        await self._press(str(self.tab.table.bids.index(amount) + 1) if amount else "p")

    async def hint(self):
        await self._press("h")

    async def play(self):
        await self._press("Enter")

    async def pass_(self):
        await self._press("p")
