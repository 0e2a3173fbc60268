"""Two tabs or devices, of which only one can have the account."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import HAND, record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGER_THAN_A_REFRESH_MS = 6000


async def test_no_link_in_a_second_tab_takes_a_live_game_unasked(pages, gateway):
    pages.allow_refusals()
    gateway.replies["games/past"] = record_of()
    playing = await pages.open(socket=gateway)
    await gateway.deal_under_way()
    await playing.expect_hand(HAND)

    for link, way_out in (
        ("#game=past", lambda tab: tab.press("#replay-close")),
        ("#watch=ABCD2345", lambda tab: tab.go_back()),
        ("#party=ABCD2345", lambda tab: tab.page.reload()),
    ):
        other = await pages.open_beside(playing, link)
        await other.page.wait_for_function("history.state")
        await way_out(other)
        await expect(other["#stopped"]).to_contain_text("Playing somewhere else")
    assert len(gateway.requests.all("hello")) == 1
    await expect(playing["#stopped"]).to_be_hidden()

    await other.press("#take-over")
    await gateway.requests.expect("hello", 2)


async def test_a_link_does_not_take_a_game_from_another_device_either(tabs, lobby):
    tabs.allow_refusals()
    player = (await lobby.new_game()).mover
    tab = await tabs.open(player.account, link="#game=none")
    await tab.press("#replay-close")
    await expect(tab["#stopped"]).to_be_visible()
    await player.do("sync")

    await tab.press("#take-over")
    await tab.expect_hand(player.table.hand)


@pytest.mark.long
async def test_a_stopped_tab_goes_on_once_the_other_has_gone_but_not_to_a_device(tabs, lobby):
    player = (await lobby.new_game()).mover
    first = await tabs.take_seat(player, stop_time=True)
    second = await tabs.open_beside(first)
    await expect(first["#stopped"]).to_be_visible()

    await second.expect_hand(player.table.hand)
    await second["#notice"].click()  # Chromium lets no untouched page warn on leaving.
    await second.page.reload()
    await second.expect_hand(player.table.hand)
    await first.page.clock.run_for(LONGER_THAN_A_REFRESH_MS)
    assert first.sockets_opened == 1

    await second.page.close()
    await first.run_clock_until("#notice", "Your turn")

    third = await tabs.open_beside(first)
    await third.expect_hand(player.table.hand)
    elsewhere = await lobby.connect(player.account)
    await expect(third["#stopped"]).to_be_visible()
    await third.page.close()
    await first.page.clock.run_for(LONGER_THAN_A_REFRESH_MS)
    await elsewhere.do("sync")
    assert first.sockets_opened == 2
