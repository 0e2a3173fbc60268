import pytest
from playwright.async_api import expect

from tests.browser.scenes import TWENTY_ROOMS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_smallest_lobby_takes_twenty_rooms_of_three_modes_and_two_events(pages, gateway):
    gateway.replies["rooms"] = TWENTY_ROOMS
    tab = await pages.open(socket=gateway, viewport={"width": 568, "height": 270})
    await expect(tab["#modes button"]).to_have_text(["Classic", "Rob", "future"])
    await expect(tab["#lobby-events button"]).to_have_count(2)

    seen = []
    for mode in await tab["#modes button"].all():
        await mode.press("Enter")
        await expect(mode).to_have_attribute("aria-pressed", "true")
        seen += await tab[".room"].evaluate_all("tiles => tiles.map(tile => tile.dataset.room)")
    assert sorted(seen) == sorted(room["id"] for room in TWENTY_ROOMS)
    for button in await tab["#bar button:visible, #lobby-events button, #quick-start"].all():
        await expect(button).to_be_in_viewport(ratio=1)
        assert await button.inner_text(), "every button is named in words"

    await tab.page.reload()
    await tab.room("room-17").click()
    assert (await gateway.requests.expect("join"))["room"] == "room-17"
