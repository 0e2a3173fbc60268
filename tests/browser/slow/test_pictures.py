"""Takes the README's pictures, into build/screenshots. Copy them to docs/images to renew those."""

import base64

import pytest

from ddz_engine import DECK, pick_cards
from tests.browser.scripted_gateway import sitter
from tests.browser.slow.test_every_size import SHEETS

pytestmark = pytest.mark.asyncio(loop_scope="session")

HAND = ["RJ", "2S", "2H", "AS", "KH", "QC", "JD", "TS", "9H", "8C", "8D", "5S", "5H", "5D", "3C"]
PICTURES = {
    "desktop": ("en-US", ("Lin", "Mei", "Tom"), {"width": 1280, "height": 800}, 1),
    "phone": ("zh-CN", ("小林", "阿梅", "老唐"), {"width": 390, "height": 844}, 1.5),
}


@pytest.mark.parametrize("name", PICTURES)
async def test_a_table_with_a_hint_selected(pages, gateway, name):
    locale, names, viewport, scale = PICTURES[name]
    tab = await pages.open(
        socket=gateway, locale=locale, viewport=viewport, device_scale_factor=scale, stop_time=True
    )
    unseen = [card for card in DECK if card not in HAND]
    plays = [pick_cards(unseen, "34567"), pick_cards(unseen[::-1], "6789T")]
    await gateway.deal_under_way(
        ms_left=24_000,
        hand=HAND,
        kitty=["7D", "2D", "KC"],
        history=[{"type": "played", "seat": seat, "cards": plays[seat - 1]} for seat in (1, 2)],
        seats=[
            sitter(names[seat], avatar=face, cards_left=count)
            for seat, (face, count) in enumerate([(0, len(HAND)), (1, 10), (0, 13)])
        ],
    )
    await tab["#hint"].click()
    gateway.answer(await gateway.requests.expect("hint"), "hints", plays=[HAND[5:10]])
    await tab.expect_selected(HAND[5:10])

    session = await tab.page.context.new_cdp_session(tab.page)
    clip = {"x": 0, "y": 0, "scale": scale, **viewport}
    taken = await session.send("Page.captureScreenshot", {"format": "webp", "clip": clip})
    SHEETS.mkdir(parents=True, exist_ok=True)
    (SHEETS / f"{name}.webp").write_bytes(base64.b64decode(taken["data"]))
