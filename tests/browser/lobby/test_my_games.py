"""The list of a player's games."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_an_older_page_opens_at_its_top_and_tells_of_a_refund(pages, gateway):
    games = [record_of(table=f"game-{number}") | {"seat": 0} for number in range(40)]
    games[20] |= record_of(["Ann", "(deleted)", "Cy"], refunded=True)
    gateway.replies["me/games"] = {"games": games[:20], "next": "more"}
    tab = await pages.open(socket=gateway, locale="zh-CN")
    await tab.press("#games-open")
    await tab["#games-list a"].nth(19).scroll_into_view_if_needed()

    gateway.replies["me/games"] = {"games": games[20:], "next": None}
    await tab.press("#games-older")
    first = tab["#games-list a"].first
    await expect(first).to_contain_text("已退还")
    await expect(first).to_contain_text("已注销")
    await expect(first).to_be_in_viewport()


async def test_a_replay_does_not_take_the_last_accounts_seat_for_ours(pages, gateway):
    pages.allow_refusals()
    record = record_of()
    gateway.replies |= {"games/past": record, "me/games": {"games": [record | {"seat": 1}]}}
    gateway.replies["sessions"] = {"token": "another", "with_reset_code": False}
    tab = await pages.open(socket=gateway)
    await tab.press("#games-open")
    await tab.press("#games-list a")
    await expect(tab['#replay-seats [data-seat="1"] .mine']).to_be_visible()
    await tab.escape()
    await tab.press("#games-close")

    gateway.replies["me/games"] = {"games": [record | {"seat": 2}]}
    await tab.press("#account-open")
    await tab.press("#sign-in-instead")
    await tab.press("#credentials-submit")
    await gateway.requests.expect("hello", 2)
    await tab.expect_history("lobby")
    await tab.page.evaluate("location.hash = 'game=past'")
    await expect(tab['#replay-seats [data-seat="2"] .mine']).to_be_visible()
