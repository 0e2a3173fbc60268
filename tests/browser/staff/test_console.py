"""Each screen of the console, and a members' page, on services inside the test's own loop."""

import asyncio
import base64
import os
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from ddz_admin import invitations, staff
from ddz_admin.acting import Acting
from ddz_engine import ranks_of
from ddz_history.periods import DAY_MS
from ddz_launcher.ports import free_port
from ddz_runtime.process.pulse import send_pulses
from ddz_store.home.support import pulses, reports
from tests.browser.tabs import PHONE, Tabs
from tests.daily.playing import give_up_a_deal, scored
from tests.harness.game import Game
from tests.harness.lobby import Lobby
from tests.harness.stack import WILD_ROOM
from tests.harness.stage import Stage, until
from tests.history.records import bare_record, now, settle, sign_up
from tests.tournaments.cup import Cup

pytestmark = pytest.mark.asyncio(loop_scope="session")

DESKTOP = {"width": 1360, "height": 900}
KEY = "a-key-of-sixteen-letters"
MARKUP = "<img src=x>"


class Club:
    def __init__(self, stage, lobby, tabs):
        self.stage, self.lobby, self.tabs = stage, lobby, tabs
        self.shell = Acting(stage.store, "ops", stage.history)

    async def open(self, role, screen, **options):
        password = (await staff.add(self.shell, role.title(), role))["password"]
        tab = await self.tabs.open(link=f"#/{screen}", **options)
        await send(tab, "#enter", username=role, password=password)
        return tab


@asynccontextmanager
async def running_club(servers, browser, folder, **settings):
    port, database = free_port(), f"sqlite:///{folder}/ddz.sqlite3"
    stage = Stage(servers.redis_url, database_url=database, console_port=port, **settings)
    async with stage, Lobby(stage) as lobby:
        await stage.start("console")
        try:
            async with Tabs(browser, f"http://127.0.0.1:{port}") as tabs:
                tabs.allow_refusals()
                yield Club(stage, lobby, tabs)
        finally:
            await stage.stop("console")


@pytest_asyncio.fixture(loop_scope="session")
async def club(servers, browser, tmp_path):
    settings = {"console_setup_key": KEY, "site_name": "Friday Club"}
    async with running_club(servers, browser, tmp_path, **settings) as running:
        yield running


async def send(tab, button="#action-yes", **typed):
    for name, text in typed.items():
        await tab[f"#field-{name}"].fill(text)
    await tab[button].click()


async def act(tab, button, **typed):
    await (tab[button] if button.startswith("#") else tab.button(button).first).click()
    await send(tab, **{"reason": "a test", **typed})
    await expect(tab["#action form"]).to_have_count(0)


async def look(tab, name):
    """Nothing may be wider than the screen. With DDZ_TEST_PICTURES, a picture goes there."""
    assert await tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("DDZ_TEST_PICTURES"):
        session = await tab.page.context.new_cdp_session(tab.page)
        taken = await session.send("Page.captureScreenshot", {"format": "webp", "quality": 90})
        picture = Path(folder, f"console-{name}.webp")
        await asyncio.to_thread(picture.write_bytes, base64.b64decode(taken["data"]))


async def test_the_first_admin_sees_an_overview_that_says_what_is_wrong(club):
    stage, chance = club.stage, Random(1)
    names = ["Mei", "老王", "Tomás", "Ann", "阿杰", "Priya", "小林", "Otto", "Grace"]
    people = [await sign_up(stage.store, name) for name in names]
    month = [
        (chance.sample(people, 3), bare_record(finished_at=now() - day * DAY_MS))
        for day in range(29, -1, -1)
        for _ in range(chance.randint(1, 3) + 4 * (day % 7 == 0))
    ]
    await settle(stage.store, stage.probe, month)
    await until(lambda: not stage.probe.games())
    await (await club.lobby.new_game()).bid_top()

    tab = await club.tabs.open(link=f"#setup={KEY}", viewport=DESKTOP)
    await send(tab, "#enter", username="Lin", password="correct horse")
    await expect(tab["#problems"]).to_contain_text("No timer service is running")
    await expect(tab.page).to_have_title("Console · Friday Club")
    await pulses.note_backup(stage.store)
    with_a_broker = replace(stage.context, bus=SimpleNamespace(ready=True))
    pulsing = asyncio.create_task(send_pulses(with_a_broker, stage.services))
    try:
        await expect(tab["#machinery"]).not_to_contain_text("0 of 0")
        await expect(tab["#problems"]).not_to_contain_text(re.compile("service|backup"))
    finally:
        pulsing.cancel()
    await expect(tab["#on-line a"]).to_have_count(3)
    await expect(tab["#days [role=img]"]).to_have_count(3 * 30)
    await tab["#period"].select_option("7")
    await expect(tab["#days [role=img]"]).to_have_count(3 * 7)
    await tab["#period"].select_option("30")
    await expect(tab["#days [role=img]"]).to_have_count(3 * 30)
    await look(tab, "overview")
    await tab.page.set_viewport_size(PHONE)
    await tab["#language"].click()
    await expect(tab["h1"]).to_have_text("概览")
    await look(tab, "overview-phone")


async def test_a_player_is_found_changed_once_and_shown_as_text(club):
    await sign_up(club.stage.store, "Somebody else")
    await sign_up(club.stage.store, MARKUP)
    tab = await club.open("admin", "players", viewport=DESKTOP)
    await tab["#search"].fill("SRC")
    await expect(tab["#found a"]).to_have_text([MARKUP])
    await tab["#found a"].click()

    async def lose_the_reply(route):
        await route.fetch()
        await route.fulfill(status=504)

    await tab.page.route("**/adjust", lose_the_reply, times=1)
    await tab["#adjust"].click()
    await send(tab, amount="1,000", reason="a prize")
    await expect(tab["#action-problem"]).to_contain_text("safe to try again")
    await send(tab)
    await act(tab, "#rename", name="Bo")
    await act(tab, "#ban")
    await act(tab, "#add-note", reason=MARKUP)
    await expect(tab["#notes"]).to_contain_text(MARKUP)
    await expect(tab["#standing"]).to_contain_text("Banned until")
    await expect(tab[".figure b"].first).to_have_text("11,000")
    await look(tab, "player")
    await tab.page.set_viewport_size(PHONE)
    await look(tab, "player-phone")


async def test_a_table_is_watched_with_no_hand_and_then_replayed_and_refunded(club):
    game = await club.lobby.new_game()
    landlord = await game.bid_top()
    tab = await club.open("admin", "tables")
    await tab["#state"].select_option("playing")
    await tab["#live a"].click()
    await tab.expect_cards("#felt", landlord.table.kitty)
    await expect(tab["#whereabouts"]).to_contain_text("gateways by seat")
    await look(tab, "watching-phone")
    await game.run_out(landlord)
    await tab["#step"].fill("0")
    await expect(tab["#felt [data-card]"]).to_have_count(54)
    await act(tab, "#refund")
    await expect(tab["#standing"]).to_contain_text("Refunded")
    await tab.page.set_viewport_size(DESKTOP)
    await tab["#step"].fill("8")
    await look(tab, "replay")


async def test_a_wild_table_shows_its_rank_and_its_open_hand(club):
    players = await club.lobby.connect_three()
    for player in players:
        await player.do("join", room=WILD_ROOM)
    for player in players:
        await player.expect("table")
    game = Game(players)
    for amount in (10, 0, 0):
        await game.move("bid", amount=amount)
    for is_landlord in (False, False, True):
        await game.move("double", on=False, open=is_landlord)
    landlord, wild = game.mover, game.table.wild
    tab = await club.open("viewer", f"tables/{game.id}")
    await tab.expect_cards("#felt .seat", landlord.table.hand)
    await expect(tab["#felt"]).to_contain_text(f"Wild: {wild.replace('T', '10')}")
    await expect(tab["#moves"]).to_contain_text("Opens the hand")
    await expect(tab["#felt .seat .wild"]).to_have_count(ranks_of(landlord.table.hand).count(wild))


async def test_a_moderator_acts_on_a_report_and_dismisses_a_suspect(club):
    stage = club.stage
    people = [await sign_up(stage.store, name) for name in ("Taker", "Giver", "Pest")]
    fed = [[people[0], await sign_up(stage.store), await sign_up(stage.store)] for _ in range(9)]
    tables = [(seated, bare_record()) for seated in (people, *fed)]
    [game, *_] = await settle(stage.store, stage.probe, tables)
    await until(lambda: not stage.probe.games())
    await reports.add(
        stage.store, id="a", game=game.table, player=people[2], reporter=people[1], cause="name"
    )
    tab = await club.open("moderator", "reports")
    await expect(tab["#suspects"]).to_contain_text("Kept off the leaderboard")
    await look(tab, "reports-phone")
    await act(tab, "Ban")
    await expect(tab["#open-reports"]).to_contain_text("No reports.")
    assert (await club.shell.looking.player(people[2]))["banned"]
    await tab.button("Games").first.click()
    await expect(tab[".unfolded li"]).to_have_count(10)
    await act(tab, "Dismiss")
    await expect(tab["#suspects"]).to_contain_text("None at present.")


async def test_the_server_is_run_from_a_phone_and_a_removed_admin_is_signed_out(club):
    tab = await club.open("admin", "server")
    await act(tab, "#announce", text=MARKUP)
    await act(tab, "#drain")
    await act(tab, "#resume")
    assert (await club.lobby.get("/api/notice"))["announcement"]["en"] == MARKUP
    for link, button, typed, shown in [
        ("invitations", "#invite", {}, "#invite="),
        ("staff", "#add-staff", {"name": "Mei"}, "shown only now"),
    ]:
        await tab[f'.tabs [href$="{link}"]'].click()
        await act(tab, button, **typed)
        await expect(tab["#action-result"]).to_contain_text(shown)
        await tab["#action-close"].click()
    await look(tab, "staff-phone")
    await tab['.tabs [href$="letters"]'].click()
    await expect(tab["#letters"]).to_contain_text("no RabbitMQ")
    await tab['.tabs [href$="log"]'].click()
    await expect(tab["#log li"]).to_have_count(6)
    await expect(tab["#log li"].last).to_contain_text("Shell")
    await look(tab, "log-phone")

    await staff.set_role(club.shell, "Mei", "admin")
    await staff.set_role(club.shell, "Admin", None)
    await tab['header [href="#/players"]'].click()
    await expect(tab["#sign-in"]).to_be_visible()


async def test_a_moderator_makes_a_weekly_tournament_and_runs_it(club):
    tab = await club.open("moderator", "tournaments", timezone_id="UTC")
    await tab["#make"].click()
    await tab["#field-repeats"].select_option("weekly")
    await send(tab, name=MARKUP, rounds="２", reason="Friday")
    await expect(tab["#action-problem"]).to_contain_text("needs a time")
    await look(tab, "new-tournament-phone")
    start = datetime.fromtimestamp(now() / 1000 + 86_400, UTC).replace(second=0, microsecond=0)
    await send(tab, start=f"{start:%Y-%m-%dT%H:%M}")
    await expect(tab["#action-result"]).to_contain_text("#tournament=")
    await tab["#action-close"].click()
    [made] = (await club.lobby.get("/api/tournaments"))["tournaments"]
    assert (made["starts_at"], made["rounds"]) == (start.timestamp() * 1000, 2)

    cup, players = Cup(club.lobby, None, made["id"]), await club.lobby.connect_three()
    for player in players:
        await cup.do("join", player)
    await tab["#listed a"].filter(has_text=MARKUP).click()
    await act(tab, "Remove")
    await expect(tab["#entrants li"]).to_have_count(2)
    await act(tab, "#start")
    await cup.until(round=1)
    await look(tab, "tournament-phone")
    await act(tab, "#call-off")
    await expect(tab["#standing"]).to_contain_text("Cancelled")
    await tab.page.set_viewport_size(DESKTOP)
    await tab['header [href="#/tournaments"]'].click()
    await expect(tab["#listed li"]).to_have_count(2)
    await look(tab, "tournaments")


async def test_a_viewer_reads_the_daily_list_and_a_players_deals(club):
    player = await club.lobby.connect()
    deal = await scored(club.lobby, player, await give_up_a_deal(player))
    tab = await club.open("viewer", "tournaments")
    await expect(tab["#daily li bdi"]).to_have_text([player.account.name])
    await look(tab, "daily-list-phone")
    await tab["#daily li a"].click()
    await expect(tab["#their-daily li"]).to_contain_text([f"Scored {deal['score']:+}"])
    await expect(tab["#their-daily .badge"]).to_have_text("Given up")
    await look(tab, "daily-deals-phone")
    await tab["#daily-day"].select_option(label="yesterday")
    await expect(tab["#their-daily"]).to_contain_text("No deals that day.")


async def test_a_newcomer_needs_an_invitation_and_then_watches_and_reports(browser, club):
    stage, game = club.stage, await club.lobby.new_game()
    settings = stage.context.settings.model_copy(update={"signup": "invite"})
    await stage.start("gateway", settings=settings)
    code = (await invitations.invite(club.shell, 1, 7, "", None))["code"]
    async with Tabs(browser, stage.urls[0]) as tabs:
        tabs.allow_refusals()
        tab = await tabs.open()
        await expect(tab["#for-members"]).to_have_text("Members only")
        await expect(tab["h1"]).to_have_text("Friday Club")
        await tab.sign_up("Mei")
        await tab["#joining-code"].fill("AAAA")
        await tab.press("#joining-enter")
        await expect(tab["#joining-note"]).to_contain_text("mistyped")
        await look(tab, "invitation-phone")

        tab = await tabs.open(link=f"#invite={code}")
        await tab.sign_up("Mei")
        await expect(tab["#lobby"]).to_be_visible()
        await tab.page.evaluate("id => { location.hash = `watch=${id}` }", game.id)
        await expect(tab["#table"]).to_be_visible()
        await game.pass_three_times()
        await tab.press("#report-open")
        await look(tab, "report-phone")
        await tab.press("#report-send")
        await expect(tab["#report-note"]).to_contain_text("Thank you")

        # A plain link would not say who is asking.
        await tab.escape()
        await tab.press("#replay-open")
        async with tab.page.expect_download() as downloading:
            await tab.press("#replay-download")
        assert game.id in (await (await downloading.value).path()).read_text()
    assert await reports.count_open(stage.store) == 1
