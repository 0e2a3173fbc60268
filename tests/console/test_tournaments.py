"""Staff's tournaments, through the console's routes."""

import time

from tests.tournaments.cup import Cup

TERMS = {"name": "Friday cup", "room": "10-20"}


async def test_a_moderator_makes_one_once_and_runs_it(lobby, console):
    moderator, tomorrow = await console.hire("moderator"), round(time.time() + 86_400) * 1000
    terms = TERMS | {"starts_at": tomorrow, "repeats": "weekly", "scoring": "duplicate"}
    id = (await moderator.do("tournaments", key="once", **terms))["id"]
    assert await moderator.refusal("tournaments", key="once", **terms) == "repeated"
    [listed] = (await lobby.get("/api/tournaments"))["tournaments"]
    assert listed.items() >= (terms | {"id": id}).items()

    path, cup = f"tournaments/{id}", Cup(lobby, None, id)
    assert await moderator.refusal(f"{path}/start") == "too_few"
    pest, *others = [await lobby.connect() for _ in range(3)]
    for player in (pest, *others):
        await cup.do("join", player)
    standings = (await moderator.do(f"{path}/remove", player=pest.account.id))["standings"]
    assert {one["id"] for one in standings} == {other.account.id for other in others}
    await moderator.do(f"{path}/start")
    assert (await others[0].expect("table"))["tournament"]["id"] == id
    assert (await moderator.do(f"{path}/cancel"))["state"] == "cancelled"

    done = [
        one["action"] for one in (await moderator.get("log"))["actions"] if one["subject"] == id
    ]
    assert done == [f"tournament-{what}" for what in ("call-off", "start", "remove", "create")]


async def test_bad_terms_and_an_unknown_id_are_refused_with_their_cause(admin):
    for bad, cause in [
        ({"rounds": 10}, "bad_rounds"),
        ({"starts_at": 1}, "start_in_past"),
        ({"starts_at": 10**400}, "start_too_far"),
        ({"repeats": "daily"}, "bad_repeats"),
        ({"room": "none"}, "unknown_room"),
        ({"name": " "}, "name_length"),
    ]:
        response = await admin.send("POST", "tournaments", json=TERMS | bad | {"reason": "a test"})
        assert (response.status_code, response.json()["cause"]) == (422, cause)
    assert (await admin.send("GET", "tournaments/ABCD2345")).status_code == 404
    assert (await admin.get("tournaments"))["tournaments"] == []
