"""Looks for parts of a page that overlap, are cut off, leave the screen or are too small."""

from pathlib import Path

from playwright.async_api import expect

FIND_FAULTS = (Path(__file__).parent / "layout.js").read_text()

SMALLEST_SIZES = [(320, 480), (568, 270), (800, 280), (667, 375)]
USUAL_SIZES = [
    (360, 640),
    (390, 700),
    (390, 844),
    (844, 390),
    (768, 1024),
    (1024, 640),
    (1440, 900),
]


class Inspection:
    """Collects faults, so that one failure tells of every screen."""

    def __init__(self, tab):
        self.faults = []
        self.tab = tab

    async def look_at(self, scene, within, parts, may_scroll=":not(*)"):
        await expect(self.tab[within]).to_be_visible()
        asked = {"within": within, "parts": parts, "mayScroll": may_scroll}
        found = await self.tab.page.evaluate(FIND_FAULTS, asked)
        self.faults += [f"{scene}: {fault}" for fault in found]
