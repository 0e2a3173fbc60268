"""Making, joining and running a tournament, and every refusal on the way."""

import asyncio
import time

import pytest

from ddz_admin import tournaments as staff
from ddz_admin.acting import Acting
from ddz_runtime.http.refusals import Refused
from ddz_store.home import accounts
from tests.tournaments.cup import QUICK, Cup, games_of, refusal, token_of

DAY_MS = 86_400_000


def in_ms(ms):
    return round(time.time() * 1000) + ms


async def test_terms_out_of_range_are_refused_by_name(lobby):
    headers = token_of(await lobby.sign_up())
    for cause, terms in [
        *(("bad_rounds", {"rounds": rounds}) for rounds in (0, 10)),
        *(("bad_deals", {"deals": deals}) for deals in (0, 7)),
        *(("bad_size", {"size": size}) for size in (1, 3001)),
        *(("bad_break_seconds", {"break_seconds": seconds}) for seconds in (-1, 3601)),
        ("bad_scoring", {"scoring": "golf"}),
        ("start_in_past", {"starts_at": in_ms(-1)}),
        ("start_too_far", {"starts_at": in_ms(31 * DAY_MS)}),
        ("unknown_room", {"room": "attic"}),
        *(("name_length", {"name": name}) for name in (" ", "x" * 41)),
        ("name_characters", {"name": "a\x1b[2J"}),
        *(("malformed", {"rounds": rounds}) for rounds in ("many", True, 1.5)),
    ]:
        response = await lobby.http.post("/api/tournaments", json=QUICK | terms, headers=headers)
        assert refusal(response) == (422, cause), terms
        assert next(iter(terms)) in response.json()["message"]
    assert refusal(await lobby.http.post("/api/tournaments", json=QUICK)) == (401, "unauthorized")
    assert (await lobby.get("/api/tournaments", headers=headers))["tournaments"] == []

    made = await lobby.http.post(
        "/api/tournaments", json={"name": " 周五杯 ", "room": "10-20"}, headers=headers
    )
    usual = {"name": "周五杯", "rounds": 4, "deals": 3, "scoring": "chips", "state": "open"}
    assert usual.items() <= made.json().items()


async def test_joining_leaving_and_starting_say_why_not(lobby):
    ann, bo, cy = [await lobby.sign_up() for _ in range(3)]
    cup = await Cup.made(lobby)
    assert (await cup.do("join", ann))["you"]["id"] == ann.id
    assert refusal(await cup.ask("join", ann)) == (409, "already_entered")
    assert refusal(await cup.ask("leave", bo)) == (409, "not_entered")
    assert refusal(await cup.ask("start")) == (409, "too_few")
    for action in ("start", "cancel", "remove"):
        assert refusal(await cup.ask(action, ann, player=ann.id)) == (403, "not_organiser")
    left = await cup.do("leave", ann)
    assert (left["entrants"], left["standings"], left["you"]) == (0, [], None)

    for player in (ann, bo, cy):
        await cup.do("join", player)
    assert (await cup.do("remove", player=cy.id))["entrants"] == 2
    assert refusal(await cup.ask("join", cy)) == (409, "removed")
    assert (await cup.do("start"))["state"] == "running"
    assert refusal(await cup.ask("start")) == (409, "not_open")
    await cup.until(round=1)
    assert refusal(await cup.ask("join")) == (409, "entry_closed")
    assert refusal(await lobby.http.get(f"{cup.path}/rounds/2")) == (404, "unknown_round")

    assert (await lobby.get(f"/api/tournaments/{cup.id.lower()}"))["id"] == cup.id
    for id in ("00000000", "%00", "-"):
        unknown = Cup(lobby, ann, id)
        responses = await unknown.ask("join"), await lobby.http.get(unknown.path)
        assert set(map(refusal, responses)) == {(404, "unknown_tournament")}


async def test_a_rush_fills_it_exactly_and_starts_it(lobby):
    players, cup = (
        [await lobby.sign_up() for _ in range(8)],
        await Cup.made(lobby, rounds=9, size=3),
    )
    answers = await asyncio.gather(*(cup.ask("join", player) for player in players))
    assert [refusal(one) for one in answers if one.is_error] == [(409, "tournament_full")] * 5
    await cup.until(state="running", entrants=3, joinable=False)


async def test_a_player_has_three_unfinished_at_most_and_only_they_see_them_listed(lobby):
    cup = await Cup.made(lobby)
    headers = token_of(cup.organiser)

    async def make():
        return await lobby.http.post("/api/tournaments", json=QUICK, headers=headers)

    assert [(await make()).status_code for _ in range(2)] == [201, 201]
    assert refusal(await make()) == (409, "too_many_tournaments")
    assert len((await lobby.get("/api/tournaments", headers=headers))["tournaments"]) == 3
    assert (await lobby.get("/api/tournaments"))["tournaments"] == []
    assert (await cup.do("cancel"))["ending"] == "called_off"
    assert (await make()).status_code == 201


async def test_a_banned_player_can_neither_make_nor_change_one_and_is_not_seated(lobby):
    ann, bo, cy = [await lobby.sign_up() for _ in range(3)]
    cup, acting = await Cup.made(lobby, [ann, bo, cy]), Acting(lobby.stack.store, "mei")
    for player in (cup.organiser, cy):
        await acting.set_ban(player.id, True)
    made = await lobby.http.post("/api/tournaments", json=QUICK, headers=token_of(cy))
    refused = made, await cup.ask("cancel"), await cup.ask("join")
    assert set(map(refusal, refused)) == {(403, "banned")}
    await staff.start(acting, cup.id)
    [table] = (await cup.until(part="/rounds/1"))["tables"]
    assert {one and one["id"] for one in table["players"]} == {ann.id, bo.id, None}


async def test_one_with_a_single_entrant_at_its_time_is_cancelled(lobby):
    ann, bo = await lobby.sign_up(), await lobby.sign_up()
    cup = await Cup.made(lobby, [ann, bo], starts_at=in_ms(DAY_MS))
    await lobby.http.delete("/api/me", headers=token_of(bo))
    assert [one["id"] for one in (await cup.read())["standings"]] == [ann.id]
    lobby.stack.probe.move_tournament_start(cup.id, by_ms=-DAY_MS)
    await cup.until(state="cancelled", ending="too_few")


async def test_a_guest_does_not_lapse_while_waiting_for_their_tournament(lobby):
    entrant, idle = await lobby.sign_up(), await lobby.sign_up()
    cup = await Cup.made(lobby, [entrant], starts_at=in_ms(20 * DAY_MS))
    guests = [accounts.Guest(player=one.id, keep_ms=0) for one in (entrant, cup.organiser, idle)]
    assert await accounts.delete_lapsed(lobby.stack.store, guests) == [False, False, True]
    await cup.do("cancel")
    assert await accounts.delete_lapsed(lobby.stack.store, guests[:2]) == [True, True]


@pytest.mark.long
@pytest.mark.parametrize("requests_per_second", [200, 0])
async def test_the_limits_of_a_minute_are_lifted_with_those_of_a_second(
    open_lobby, requests_per_second
):
    lobby = await open_lobby(requests_per_second=requests_per_second)
    cup, player = await Cup.made(lobby), await lobby.sign_up()
    for most, method, path in (
        (30, "POST", "/api/tournaments"),
        (30, "POST", f"{cup.path}/join"),
        (60, "GET", f"{cup.path}/proof"),
        (60, "GET", "/api/daily"),
    ):
        statuses = [
            (await lobby.http.request(method, path, headers=token_of(player))).status_code
            for _ in range(most + 1)
        ]
        assert 429 not in statuses[:-1], path
        assert (statuses[-1] == 429) == bool(requests_per_second), path


async def test_staff_make_a_listed_series_and_end_it(archiving_lobby):
    lobby, stage, starts_at = archiving_lobby, archiving_lobby.stack, in_ms(DAY_MS)
    acting = Acting(stage.store, "mei", stage.history)
    wanted = staff.Wanted("Weekly", "10-20", starts_at=starts_at, repeats="weekly")
    first = Cup(lobby, None, (await staff.create(acting, stage.context.rooms, wanted))["id"])
    players = [await lobby.connect() for _ in range(4)]
    for player in players:
        await first.do("join", player)
    assert refusal(await first.ask("start", players[0])) == (403, "not_organiser")
    await staff.remove(acting, first.id, players.pop().account.name)
    await staff.start(acting, first.id)
    [game] = await games_of(players)
    running, coming = (await lobby.get("/api/tournaments"))["tournaments"]
    assert (running["next"], coming["starts_at"]) == (coming["id"], starts_at + 7 * DAY_MS)

    for id in (first.id, coming["id"]):
        assert (await staff.call_off(acting, id))["state"] == "cancelled"
    assert (await first.read("/proof"))["secret"] is None
    await game.pass_three_times()
    await first.until(lambda proof: proof["secret"], "/proof")
    assert (await lobby.get("/api/tournaments"))["tournaments"] == []
    assert len((await staff.list_all(acting.looking))["tournaments"]) == 2
    logged = [one["action"] for one in (await acting.looking.log(10))["actions"]]
    assert [action.removeprefix("tournament-") for action in reversed(logged)] == [
        *("create", "remove", "start", "call-off", "call-off")
    ]
    with pytest.raises(Refused, match="has ended"):
        await staff.start(acting, first.id)


async def test_a_members_server_shows_tournaments_to_nobody_else(open_lobby):
    lobby = await open_lobby()
    cup = await Cup.made(lobby)
    members_only = lobby.stack.context.settings.model_copy(update={"signup": "invite"})
    await lobby.stack.start("gateway", settings=members_only)
    parts = ("", "/proof", "/standings.csv", "/rounds/1")
    places = f"/api/players/{cup.organiser.id}/places"
    for path in ("/api/tournaments", places, *(cup.path + part for part in parts)):
        url = lobby.stack.urls[0] + path
        assert (await lobby.http.get(url)).status_code == 401
        assert (await lobby.http.get(url, headers=token_of(cup.organiser))).status_code != 401
