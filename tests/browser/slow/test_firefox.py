import pytest

from tests.browser.inspection import FIND_FAULTS
from tests.browser.scenes import RESULT_PARTS, TABLE_PARTS
from tests.browser.slow.firefox import firefox_page
from tests.harness.game import TOP_BID

pytestmark = pytest.mark.asyncio(loop_scope="session")

OFFERED = '#action[aria-busy="false"] .controls, #result'
# A play grows as it lands, and the page's own animations are no fault of its layout.
SETTLE = """() => Promise.allSettled(document.getAnimations()
    .filter(({effect}) => effect.getTiming().iterations === 1)
    .map(({finished}) => finished)).then(() => 0)"""


async def expect_fit(page, within, parts):
    await page.evaluate(SETTLE)
    asked = {"within": within, "parts": parts, "mayScroll": ":not(*)"}
    assert await page.evaluate(FIND_FAULTS.rstrip(";\n"), asked) == []


async def play_to_the_end(page):
    """Take each first hint, and return how many plays that made."""
    plays = 0
    while (offered := (await page.wait_for(OFFERED))["id"]) != "result":
        await expect_fit(page, "#app", TABLE_PARTS)
        if offered == "bids":
            await page.click(f'#bids [data-amount="{TOP_BID}"]')
        elif offered == "no-plays":
            await page.click("#cannot-beat")
        else:
            await page.click("#hint")
            await page.wait_for('#hand [aria-pressed="true"]')
            await page.click("#play")
            plays += 1
    return plays


@pytest.mark.timeout(300)
async def test_a_newcomer_plays_a_game_for_chips_and_goes_back_to_the_lobby(lobby, tmp_path):
    others = [await lobby.connect() for _ in range(2)]
    for other in others:
        await other.do("join", room=lobby.room)
    async with firefox_page(tmp_path, lobby.stack.urls[0], {"width": 667, "height": 375}) as page:
        await page.click("#name")
        await page.type("Lin")
        await page.click("#enter")
        room = f'#rooms [data-room="{lobby.room}"]'
        await page.wait_for(room)
        await page.evaluate("(room) => document.querySelector(room).focus()", room)
        await page.type(" ")
        for other in others:
            await other.expect("table")
            # Autoplay never bids, so the page becomes the landlord and must lead.
            await other.do("autoplay", table=other.table.id, on=True)

        assert await play_to_the_end(page) > 0
        await page.wait_for("#result.shown")  # Its own animations begin only after the pause.
        await expect_fit(page, "#result", RESULT_PARTS)
        record = await lobby.record(others[0].table.id)
        assert await page.texts("#result .score") == [f"{n:+,}" for n in record["scores"]]

        await page.evaluate("() => history.back()")
        balance = 10_000 + record["deltas"][record["landlord"]]
        await page.wait_for(f'#balance[title*="{balance:,}"]')
    assert page.errors == []
