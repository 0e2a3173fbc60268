"""A club's own server: invitations, what strangers see, names, reports and the house settings."""

from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from ddz_admin import invitations
from ddz_admin.acting import Acting
from ddz_client import Account, Watcher, fetch_tables
from ddz_history.periods import date_of, day_of, start_of_week, week_of
from ddz_protocol.internal.lookalikes import looks_of_name
from ddz_runtime.config.rooms import Room
from ddz_store.home import accounts
from tests.gateway.test_accounts import LOGIN, call, refusal


async def invite(lobby, uses=1, days=7):
    shell = Acting(lobby.stack.store, "ops")
    return await invitations.invite(shell, uses, days, "a friend", "https://club.example/")


async def member(lobby, name="Lin"):
    invitation = (await invite(lobby))["code"]
    _, made = await call(lobby, "POST", "players", name=name, invitation=invitation)
    return Account(made["id"], name, made["token"])


async def test_an_invitation_is_good_for_its_uses_and_its_time(open_lobby, open_console):
    lobby = await open_lobby(signup="invite", starting_chips=500)

    async def sign_up(invitation, name="Lin"):
        status, reply = await call(lobby, "POST", "players", name=name, invitation=invitation)
        return reply.get("balance") or (status, reply["code"])

    refused = (403, "invitation_needed")
    twice, old, withdrawn = await invite(lobby, uses=2), await invite(lobby), await invite(lobby)
    assert [await sign_up(given) for given in (None, "", "AAAA-BBBB-CCCC")] == [refused] * 3
    assert await sign_up(twice["code"], name=" ") == (422, "malformed")
    typed = twice["code"].lower().replace("-", " ")
    assert [await sign_up(one) for one in (typed, twice["link"], typed)] == [500, 500, refused]

    console = await open_console(lobby)
    viewer, moderator = await console.hire("viewer"), await console.hire("moderator")
    seen = str([await viewer.get(path) for path in ("invitations", "log")])
    assert old["id"] in seen
    assert old["code"] not in seen
    assert old["code"] in str(await moderator.get("invitations"))
    await moderator.do(f"invitations/{withdrawn['id']}/withdraw")
    lobby.stack.probe.stored("invitation", old["id"]).add("expires_at", -7 * 86_400_000)
    assert [await sign_up(one["code"]) for one in (old, withdrawn)] == [refused] * 2
    assert await moderator.get("invitations") == {"invitations": []}


async def test_strangers_and_the_banned_see_nothing(open_lobby):
    lobby = await open_lobby(signup="invite")
    game = await lobby.new_game([await lobby.connect(await member(lobby)) for _ in range(3)])
    guest, banned = await member(lobby), await member(lobby)
    await Acting(lobby.stack.store, "ops").set_ban(banned.id, True)

    paths = (await lobby.get("/openapi.json"))["paths"]
    shown = {path for path in paths if "get" in paths[path]}
    for path in shown:
        address = path.format_map(defaultdict(lambda: 1, table=game.id, player=guest.id))
        if (await lobby.http.get(address)).status_code == 401:
            shown = shown - {path}
    harmless = "/api/rooms /api/notice /api/features /api/qr /api/sessions/current /healthz"
    assert shown == set(harmless.split())
    assert await refusal(lobby, "GET", "tables", banned) == "banned"
    assert (await fetch_tables(lobby.stack.urls[0], token=guest.token))[0]["table"] == game.id

    for token, code in [
        (None, "unauthorized"),
        ("made up", "unauthorized"),
        (banned.token, "banned"),
    ]:
        assert await (await lobby.open()).refusal("watch", table=game.id, token=token) == code
    async with Watcher(lobby.stack.urls[0], table=game.id, token=guest.token) as watcher:
        assert (await anext(watcher))["table"] == game.id
    assert (await (await lobby.connect(guest)).do("watch", table=game.id))["type"] == "table"


async def test_an_invited_guest_never_lapses(lobby):
    invited, uninvited = await member(lobby), await lobby.sign_up()
    guests = [accounts.Guest(player=one.id, keep_ms=0) for one in (invited, uninvited)]
    assert await accounts.delete_lapsed(lobby.stack.store, guests) == [False, True]


@pytest.mark.parametrize(
    ("name", "other", "are_alike"),
    [
        *[
            ("Alice", one, True)
            for one in ("ALICE", "AIice", "Аlice", "A lice", "Ali\u200bce", "Ａlice")
        ],
        ("林小明", "林 小 明", True),
        ("Ian", "Lan", False),
        ("Player 1", "Player 2", False),
        ("José", "Josh", False),
    ],
)
def test_which_names_look_alike(name, other, are_alike):
    assert bool(set(looks_of_name(name).split()) & set(looks_of_name(other).split())) == are_alike


async def test_a_members_name_is_their_own_and_staffs_choice_stays(lobby, admin):
    owner, pest = await member(lobby, "Alice"), await member(lobby, "Alice")
    await call(lobby, "POST", "me/password", owner, **LOGIN)
    assert await refusal(lobby, "POST", "players", name="AIice") == "name_taken"
    await admin.do(f"players/{pest.id}/rename", name="Pest")
    assert await refusal(lobby, "PATCH", "me", pest, name="Bo") == "name_locked"
    assert (await call(lobby, "PATCH", "me", pest, name="Pest", avatar=2))[0] == 200
    await admin.do(f"players/{pest.id}/free-name")
    assert await refusal(lobby, "PATCH", "me", pest, name="alice") == "name_taken"
    for who, name in [(owner, "ALICE"), (owner, "Alicia"), (pest, "Alice")]:
        assert (await call(lobby, "PATCH", "me", who, name=name))[1]["name"] == name


async def test_reports_are_limited_and_reach_the_staff(lobby, admin):
    players, games = await lobby.connect_three(), []
    for _ in range(3):
        games.append(await lobby.new_game(players))
        await games[-1].pass_three_times()
    reporter, pest = players[0], players[1].account.id

    async def report(game, player):
        body = {"seat": game.seats.index(player), "cause": "stalling"}
        return (await call(lobby, "POST", f"games/{game.id}/reports", reporter.account, **body))[0]

    assert await report(games[0], reporter) == 422
    assert await report(games[0], players[1]) == 201
    statuses = [await report(game, other) for game in games for other in players[1:]]
    assert statuses == [201] * 5 + [429]

    listed = await admin.get("reports")
    first = listed["reports"][0]
    assert (listed["open"], first["player"], first["reporter_name"]) == (5, pest, "Player 1")
    await admin.do(f"reports/{first['id']}/close", outcome="dismissed")
    await admin.do(f"players/{pest}/notes", reason="Slow, but no cheat")
    shown = await admin.get(f"players/{pest}")
    assert [one["outcome"] for one in shown["reports"]] == [None, None, "dismissed"]
    assert [(one["by"], one["text"]) for one in shown["notes"]] == [("Admin", "Slow, but no cheat")]
    assert (await admin.get("sessions/current"))["open_reports"] == 4


async def test_the_sites_name_is_in_the_page_as_text(open_lobby):
    lobby = await open_lobby(site_name="A&B <Club>")
    assert "<title>A&amp;B &lt;Club&gt;</title>" in (await lobby.http.get("/")).text
    assert (await lobby.get("/app.webmanifest"))["name"] == "A&B <Club>"


@pytest.mark.parametrize("zone", [ZoneInfo("Asia/Shanghai"), ZoneInfo("America/New_York")])
def test_days_and_weeks_begin_at_the_clubs_midnight(zone):
    # The Monday after New York's clocks went forward.
    monday = datetime(2027, 3, 15, tzinfo=zone)
    at = round(monday.timestamp() * 1000)
    assert date_of(day_of(at, zone)) == monday.date()
    assert (day_of(at - 1, zone), week_of(at - 1, zone)) == (
        day_of(at, zone) - 1,
        week_of(at, zone) - 1,
    )
    assert start_of_week(week_of(at, zone), zone) == at


async def test_a_room_has_its_own_clocks_and_friends_may_slow_them(lobby):
    def seconds_left(snapshot):
        return round(snapshot["next"]["ms_left"] / 100_000) * 100

    lobby.stack.context.rooms[lobby.room] = Room(
        id=lobby.room, bids=(10, 20), bid_seconds=500, play_seconds=900
    )
    game = await lobby.new_game()
    assert seconds_left(await game.mover.do("sync")) == 500
    assert seconds_left(await (await game.bid_top()).do("sync")) == 900

    host = await lobby.connect()
    await host.do("party_open", room=lobby.room, slow=True)
    await host.do("party_bots", on=True)
    await host.do("party_ready", on=True)
    assert seconds_left(await host.expect("table")) in (1500, 2700)  # A bot may have bid by now.
