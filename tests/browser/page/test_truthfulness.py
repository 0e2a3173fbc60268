"""What the page says is so, even on a poor line."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import HAND, record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGER_THAN_ANY_RETRY_MS = 6000
# A proxy that refuses the upgrade: the socket closes without ever having opened.
BLOCK_SOCKETS = """window.WebSocket = class {
    constructor() { setTimeout(() => this.onclose({code: 1006})); }
    close() {}
};"""
# Each fails only when the test says so.
HOLD_SOCKETS = """window.RealSocket = WebSocket;
window.WebSocket = class {
    constructor() { window.held = this; }
    close() {}
}; 0"""
NOTE_WARNINGS = """window.warnings = [];
new MutationObserver(() => warnings.push(link.textContent))
    .observe(link, {subtree: true, childList: true, characterData: true})"""


async def test_a_new_device_finds_its_seat_though_another_player_has_the_same_name(pages, gateway):
    record = record_of(["Ann", "Ann", "Cy"])
    gateway.welcome["last_game"] = "past"
    gateway.replies["games/past"] = record
    gateway.replies["me/games"] = {"games": [record | {"seat": 1}], "next": None}
    tab = await pages.open(socket=gateway)
    await expect(tab["#result-title"]).to_have_text("You lose")
    await expect(tab["#result .mine .score"]).to_have_text("-20")


async def test_the_balance_recovers_from_a_failed_reply_and_follows_an_adjustment(pages, gateway):
    pages.allow_refusals()
    tab = await pages.open(socket=gateway, stop_time=True)
    await gateway.deal_under_way()
    del gateway.replies["me"]
    gateway.finish()
    await gateway.calls.expect("me")
    await tab.press("#exit")

    for balance in (10_040, 7):
        gateway.replies["me"] = gateway.player | {"balance": balance}
        await tab.run_clock_until("#balance", f"{balance:,}")


async def test_buttons_pressed_off_line_say_so_and_never_act_later(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True)
    await expect(tab["#lobby"]).to_be_visible()
    await gateway.go_down()
    await expect(tab["#link"]).to_contain_text("Reconnecting")
    for button in ("#practice", "#quick-start"):
        await tab.press(button)
        await expect(tab["#lobby-notice"]).to_contain_text("No connection")
    gateway.is_down = False
    await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
    await expect(tab["#lobby-notice"]).to_contain_text("choose a room")

    gateway.welcome["state"] = "playing"
    await gateway.deal()
    await tab.expect_hand(HAND)
    await gateway.go_down()
    await expect(tab["#link"]).to_contain_text("Reconnecting")
    await tab.press('#bids [data-amount="20"]')
    await expect(tab["#notice"]).to_contain_text("No connection")
    await tab.start_autoplay()
    gateway.is_down = False
    await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
    await expect(tab["#link"]).to_be_empty()

    await tab.press('#bids [data-amount="0"]')
    assert (await gateway.requests.expect("bid"))["amount"] == 0
    assert gateway.requests.all("practice", "join", "autoplay") == []


async def test_a_cancel_is_sent_again_only_until_the_player_joins_again(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True)
    await tab.press('[data-room="10-20"]')
    await tab.escape()
    gateway.answer(await gateway.requests.expect("cancel"), "error", code="unavailable")
    await gateway.go_down()
    await expect(tab["#link"]).to_contain_text("Reconnecting")
    gateway.is_down = False
    await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
    gateway.answer(await gateway.requests.expect("cancel", 2), "error", code="unavailable")

    await tab.press('[data-room="1-2-3"]')
    gateway.answer(await gateway.requests.expect("join", 2), "queued", room="1-2-3")
    await tab.page.clock.run_for(LONGER_THAN_ANY_RETRY_MS)
    await tab.press("#accept-bots")
    await gateway.requests.expect("practice")
    asked = [request["type"] for request in gateway.requests.all("join", "cancel", "practice")]
    assert asked[-2:] == ["join", "practice"]


async def test_a_player_whose_sockets_are_blocked_is_told_so(pages):
    tab = await pages.open(stop_time=True, script=BLOCK_SOCKETS)
    await tab.page.route("**/api/players", lambda route: route.fulfill(json={"token": "t"}))
    await tab.sign_up("Lin")
    await expect(tab["#naming"]).to_be_hidden()
    await tab.run_clock_until("#loading-note", "may not allow WebSockets")


async def test_a_timeout_is_explained_until_the_players_next_turn(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way()
    gateway.event("played", 1, seat=0, cards=HAND[:1], kind="single", multiplier=1, by="timeout")
    await expect(tab["#notice"]).to_have_text("Time ran out, so your lowest card was played.")
    gateway.played(2, ["4D"], "single")
    await tab.expect_my_turn()
    await expect(tab["#notice"]).to_have_text("Your turn: beat it or pass.")

    await tab.press("#help-open")
    await expect(tab["#help"]).to_contain_text("15 seconds to bid or double and 30 to play")


async def test_a_cancel_that_has_not_arrived_is_told_of_until_it_has(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True)
    warning = tab["#cancel-unheard"]
    await tab.press('[data-room="10-20"]')
    await gateway.requests.expect("join")
    await gateway.go_down()
    await tab.escape()
    await expect(warning).to_contain_text("you may still be seated")

    gateway.is_down = False
    gateway.welcome |= {"state": "queued", "room": "10-20"}
    await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
    cancel = await gateway.requests.expect("cancel")
    # The socket is up again, but a line that has gone silent looks just the same.
    await expect(tab["#link"]).to_be_empty()
    await expect(warning).to_be_visible()
    gateway.answer(cancel, "cancelled", room="10-20")
    await expect(warning).to_be_empty()
    await expect(tab["#matching"]).to_be_hidden()


async def test_a_restart_stops_the_clock_covers_nothing_and_is_not_called_a_block(pages, gateway):
    pages.allow_refusals()
    tab = await pages.open(socket=gateway, stop_time=True)
    await gateway.deal_under_way(ms_left=20_000)
    await expect(tab[".clock"]).to_have_text("20")
    await tab.page.evaluate(NOTE_WARNINGS)
    await tab.page.evaluate(HOLD_SOCKETS)
    notice = gateway.replies.pop("notice")
    await gateway.go_down()
    await expect(tab[".clock"]).to_have_text("…")
    warning, bar = [await tab[part].bounding_box() for part in ("#link", "#bar")]
    assert warning["y"] + warning["height"] <= bar["y"]

    async def fail_one_more_socket():
        await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
        await tab.page.evaluate("held.onclose({code: 1006})")

    await fail_one_more_socket()
    async with tab.page.expect_request_finished(lambda request: "notice" in request.url):
        await fail_one_more_socket()
    # The server is back just after a socket has failed, in time to answer over HTTP.
    gateway.replies["notice"] = notice
    async with tab.page.expect_request_finished(lambda request: "notice" in request.url):
        await fail_one_more_socket()
    gateway.is_down = False
    gateway.welcome["state"] = "playing"
    await tab.page.evaluate("window.WebSocket = RealSocket; 0")
    await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
    await gateway.requests.expect("hello", 2)
    await gateway.deal_under_way(again=True, ms_left=20_000)
    await expect(tab[".clock"]).to_have_text("20")
    assert not [said for said in await tab.page.evaluate("warnings") if "blocked" in said]


async def test_practice_that_is_quit_is_over_at_once_for_the_lobby(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way(practice=True)
    await tab.press("#leave")
    await tab.press("#question-yes")
    await gateway.requests.expect("resign")
    await expect(tab["#lobby-notice"]).to_contain_text("choose a room")
    await expect(tab["#return"]).to_be_hidden()


async def test_a_result_of_long_ago_does_not_open_on_a_new_device(pages, gateway):
    record = record_of(finished_at=1_700_000_000_000)
    gateway.welcome["last_game"] = "past"
    gateway.replies |= {"games/past": record, "me/games": {"games": [record | {"seat": 1}]}}
    tab = await pages.open(socket=gateway)
    await expect(tab["#lobby-notice"]).to_contain_text("choose a room")
