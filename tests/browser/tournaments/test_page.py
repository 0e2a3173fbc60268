"""A tournament's page, with a scripted gateway."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import NAMES
from tests.browser.tournaments.scripted import DEAL, ID, NOW, PATH, serve, standing

pytestmark = pytest.mark.asyncio(loop_scope="session")

LINK = f"#tournament={ID}"
SCREENS = "**/assets/screens-*"


async def test_ones_own_row_stays_in_view_on_any_page_of_the_standings(pages, gateway):
    serve(gateway, NAMES)
    tab = await pages.open(socket=gateway, link=LINK)
    own, rows = tab["#standings .mine"], tab["#standings li"]
    await expect(rows.last).to_contain_text("2345")
    await expect(own).to_be_in_viewport(ratio=0.99)

    gateway.replies[PATH]["you"] = standing("Ann", 2)
    async with tab.page.expect_request("**/*skip=50*"):
        await tab.press("#standings-pages-next")
    await expect(rows).to_have_count(50)
    await rows.last.scroll_into_view_if_needed()
    await expect(rows.first).not_to_be_in_viewport()
    await expect(own).to_be_in_viewport(ratio=0.99)


async def test_the_countdown_goes_by_the_servers_clock(pages, gateway):
    serve(gateway, NAMES, state="open", round=0, starts_at=NOW + 245_000, poll_ms=60_000)
    tab = await pages.open(socket=gateway, link=LINK, stop_time=True)
    await expect(tab["#tournament-progress"]).to_have_text("Starts in 4:05")
    await tab.run_clock_until("#tournament-progress", "Starts in 3:5")


async def test_the_pages_of_a_large_one_do_not_all_ask_as_a_round_opens(pages, gateway):
    serve(gateway, NAMES, poll_ms=30_000)
    counting = """Math.random = () => 0.5;
        window.asked = 0;
        const ask = window.fetch;
        window.fetch = (to, ...rest) => {
            window.asked += String(to.url ?? to).includes("api/tournaments/");
            return ask(to, ...rest);
        };"""
    tab = await pages.open(socket=gateway, link=LINK, stop_time=True, script=counting)
    await expect(tab["#standings"]).to_be_visible()
    await gateway.requests.expect("hello")
    await expect(tab["#tournament-note"]).to_contain_text("You are in")
    before = await tab.page.evaluate("asked")
    await gateway.deal_under_way(practice=True, tournament=DEAL)
    await expect(tab["#game-kind"]).to_be_attached()
    assert await tab.page.evaluate("asked") == before
    await tab.page.clock.fast_forward(15_000)
    assert await tab.page.evaluate("asked") == before + 1


async def test_the_screens_are_fetched_when_needed_and_a_failure_offers_a_reload(pages, gateway):
    async def refuse(route):
        await route.fulfill(status=404, content_type="text/css")

    pages.allow_refusals()
    serve(gateway, NAMES)
    tab = await pages.open(socket=gateway)
    await expect(tab["#tournaments-open"]).to_contain_text("Round 9 of 9")
    await tab.page.route(SCREENS, refuse)
    await tab.press("#tournaments-open")
    await expect(tab["#tournaments-reload"]).to_be_visible()
    await tab.page.unroute(SCREENS)
    await tab.press("#tournaments-reload")
    await expect(tab["#tournaments-list a"]).to_have_count(1)


async def test_a_page_that_started_at_its_second_try_never_starts_twice(pages, gateway):
    pages.allow_refusals()
    serve(gateway, NAMES)
    tab = await pages.open(socket=gateway, link=LINK)
    await expect(tab["#standings"]).to_be_visible()
    await tab.page.route("**/index-*.css", lambda route: route.fulfill(status=404), times=1)
    await tab.page.reload()
    await tab.press("#tournaments-reload")
    await expect(tab["#standings"]).to_be_visible()


async def test_it_can_be_read_beside_a_game_on_another_device(pages, gateway):
    serve(gateway, NAMES)
    gateway.replies["me/presence"] = {"engaged": True}
    tab = await pages.open(socket=gateway, link=LINK)
    await expect(tab["#tournament-note"]).to_contain_text("your other tab or device")
    assert not gateway.requests.all("hello")
    await tab.press("#tournament-here")
    await expect(tab["#tournament-note"]).to_contain_text("You are in")


async def test_a_seat_that_comes_while_matching_accuses_nobody_of_withholding_a_proof(
    pages, gateway
):
    serve(gateway, NAMES)
    gateway.welcome["commitment"] = "c" * 64
    tab = await pages.open(socket=gateway)
    await tab.room("10-20").click()
    gateway.answer(await gateway.requests.expect("join"), "queued", room="10-20")
    await gateway.deal_under_way(practice=True, tournament=DEAL)
    gateway.finish(proof=None)
    await expect(tab["#tournament-next"]).to_contain_text("1,000 tables")
    await expect(tab["#proof, #start"]).to_have_count(0)
