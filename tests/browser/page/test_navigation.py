"""Back, Forward, Esc, a refresh and a double click each do what the player meant."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import NAMES, record_of, sitter

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.long]

WARNS_ON_CLOSING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


async def test_back_closes_each_panel_in_turn_and_forward_and_a_refresh_bring_it_back(
    pages, gateway
):
    record = record_of()
    gateway.replies["me/games"] = {"games": [record | {"seat": 1}], "next": None}
    gateway.replies |= {"games/past": record, "games/past/review": {"moves": [], "accuracy": []}}
    tab = await pages.open(socket=gateway)
    await tab.button("My games").click()
    await expect(tab["#games-list .others bdi"]).to_have_text(["Ann", "Cy"])
    await expect(tab["#games-list .outcome"]).to_contain_text("for chips")
    await tab.press("#games-list a")
    await tab.expect_history("lobby", "games", "replay")

    await tab.go_back()
    await expect(tab["#games"]).to_be_visible()
    await tab.page.evaluate("history.forward()")
    await expect(tab["#replay-seats li"]).to_have_count(3)
    await tab.page.reload()
    await tab.press("#replay-close")
    await tab.expect_history("lobby", "games")
    assert "#" not in tab.page.url
    await tab.go_back()
    await expect(tab["#games"]).to_be_hidden()
    await tab.expect_history("lobby")

    await tab.room("10-20").click()
    await tab.expect_history("lobby", "matching")
    await tab.go_back()
    await gateway.requests.expect("cancel")
    await tab.page.evaluate("history.forward()")
    await tab.expect_history("lobby")
    assert len(gateway.requests.all("join")) == 1


async def test_back_at_a_table_asks_first_and_closing_the_page_warns(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way()
    for is_asked in (True, False, True, False):
        await tab.expect_history("lobby", "table")
        await tab.go_back()
        await expect(tab["#question"]).to_be_visible(visible=is_asked)
    assert gateway.requests.all("leave") == []
    assert await tab.page.evaluate(WARNS_ON_CLOSING)

    gateway.finish()
    await expect(tab["#result"]).to_be_visible()
    assert not await tab.page.evaluate(WARNS_ON_CLOSING)
    await tab.expect_history("lobby", "table")
    await tab.go_back()
    await expect(tab["#lobby"]).to_be_visible()


async def test_enter_plays_after_a_panel_is_closed_with_escape(pages, gateway):
    tab = await pages.open(socket=gateway)
    for number, opener in enumerate(("#help-open", "#leave", "#last-trick-open"), 1):
        await gateway.deal_under_way()
        await tab.expect_selected([])
        await tab[opener].click()
        await tab.escape()
        await tab.page.keyboard.press("3")
        await tab.page.keyboard.press("Enter")
        gateway.answer(await gateway.requests.expect("play", number), "ok")


async def test_a_double_click_does_not_press_the_room_beneath(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True)
    # Wherever the button may be, a room lies beneath it.
    await expect(tab.room("10-20")).to_be_visible()
    await tab.room("10-20").evaluate(
        "room => Object.assign(room.style, {position: 'fixed', inset: 0, zIndex: 1})"
    )
    await tab.room("10-20").press("Enter")
    await tab["#cancel"].dblclick()
    await gateway.deal_under_way()
    gateway.finish()
    await tab["#exit"].dblclick()

    await tab.press("#practice")
    await gateway.requests.expect("practice")
    assert len(gateway.requests.all("join")) == 1


async def test_leaving_survives_a_refresh_and_the_result_closes_no_form(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way()
    await tab.press("#leave")
    await tab.press("#question-yes")
    await gateway.requests.expect("leave")

    gateway.welcome["state"] = "playing"
    await tab.page.reload()
    await gateway.requests.expect("hello", 2)
    seats = [sitter(name, autoplay=True) for name in NAMES]
    await gateway.deal_under_way(again=True, seats=seats)
    await expect(tab["#return"]).to_be_visible()

    await tab.press("#account-open")
    await tab["#account input:visible"].first.fill("half typed")
    gateway.finish()
    await expect(tab["#lobby-notice"]).to_have_text("Your game is over: You win! (+40)")
    await expect(tab["#account input:visible"].first).to_have_value("half typed")
    await tab.escape()
    await tab.press("#see-result")
    await expect(tab["#result-title"]).to_have_text("You win!")


async def test_a_held_key_presses_only_the_first_button(pages, gateway):
    tab = await pages.open(socket=gateway)
    keys = tab.page.keyboard
    await gateway.deal_under_way()
    gateway.finish()
    await expect(tab["#result-title"]).to_be_focused()

    # Each of these two hands the focus to the other.
    for button, is_matching in (("#start", True), ("#cancel", False)):
        await tab[button].focus()
        for _ in range(4):
            await keys.down("Enter")
        await keys.up("Enter")
        await expect(tab["#matching"]).to_be_visible(visible=is_matching)
    await gateway.requests.expect("cancel")
    assert [one["type"] for one in gateway.requests.all("join", "cancel")] == ["join", "cancel"]
