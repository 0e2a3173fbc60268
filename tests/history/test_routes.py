"""History, the leaderboard and profiles, as a client sees them."""

import asyncio
import subprocess
import sys

import pytest
from jsonschema_rs import Draft202012Validator

from ddz_admin.acting import Acting
from ddz_launcher.ports import free_port
from ddz_launcher.services import SERVICES
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.storage import open_history
from tests.harness.stage import until
from tests.history.records import bare_record, played_record, settle


@pytest.fixture
async def archived(open_lobby, tmp_path, monkeypatch):
    """A lobby whose Redis keeps only two games that the database has."""
    monkeypatch.setattr("ddz_archive.service._REST_SECONDS", 0.02)
    monkeypatch.setattr("ddz_timer.records._REST_SECONDS", 0.02)
    monkeypatch.setattr("ddz_gateway.http.rating_routes._FRESH_SECONDS", -1)
    return await open_lobby(database_url=f"sqlite:///{tmp_path}/games.db", keep_games_count=2)


async def three_after(at, *records):
    accounts = [await at.sign_up() for _ in range(3)]
    seated = [([account.id for account in accounts], record) for record in records]
    tables = [record.table for record in await settle(at.stack.store, at.stack.probe, seated)]
    await until(lambda: at.stack.probe.archived() == tables[-2:])
    return accounts, tables


def as_player(account):
    return {"X-DDZ-Token": account.token}


async def test_pages_and_replays_reach_games_that_redis_has_dropped(archived):
    [me, *_], tables = await three_after(archived, played_record(1), *[bare_record()] * 22)
    first = await archived.get("/api/me/games", headers=as_player(me))
    rest = await archived.get(f"/api/me/games?before={first['next']}", headers=as_player(me))
    assert [game["table"] for game in first["games"] + rest["games"]] == tables[::-1]
    assert (len(first["games"]), rest["next"]) == (20, None)
    assert first["games"][0]["rating_change"] > 0
    assert archived.stack.probe.record(tables[0]) is None
    moves = (await archived.record(tables[0]))["history"]
    assert len((await archived.get(f"/api/games/{tables[0]}/review"))["moves"]) == len(moves)
    for unknown in ("games/none", "games/%00", "players/none", "players/%00"):
        assert (await archived.http.get(f"/api/{unknown}")).status_code == 404
    assert (await archived.get("/api/me/games?before=%00", headers=as_player(me)))["games"] == []


async def test_the_board_and_profiles_follow_renames_bans_and_deletions(archived):
    records = [bare_record(spring="spring"), *[bare_record()] * 8, bare_record(1, False)]
    (winner, loser, third), tables = await three_after(archived, *records)
    await archived.http.patch("/api/me", json={"name": "林"}, headers=as_player(winner))
    board = await archived.get("/api/leaderboard")
    profile = await archived.get(f"/api/players/{winner.id}")
    assert [one["id"] for one in board["players"]] == [winner.id, third.id, loser.id]
    best = board["players"][0]
    assert (best["name"], best["games"], best["wins"]) == ("林", 10, 10)
    assert best["rating"] == profile["rating"] == profile["ratings"][-1]["rating"] > 1500
    assert (profile["landlord"], profile["peasant"]["wins"]) == ({"games": 9, "wins": 9}, 1)
    assert (profile["rank"], profile["chips"], profile["springs"]) == (1, 380, 1)
    assert (profile["best_win"]["chips"], profile["best_win"]["table"]) == (40, tables[0])
    document = await archived.get("/openapi.json")
    for name, reply in (("Leaderboard", board), ("PlayerProfile", profile)):
        Draft202012Validator({**document, "$ref": f"#/components/schemas/{name}"}).validate(reply)
    assert (await archived.get("/api/leaderboard?period=week"))["since"] > 0

    await Acting(archived.stack.store, "ops").set_ban(winner.id, True)
    await archived.http.delete("/api/me", headers=as_player(third))
    assert [one["id"] for one in (await archived.get("/api/leaderboard"))["players"]] == [loser.id]
    assert (await archived.get(f"/api/players/{loser.id}"))["rank"] == 1
    assert (await archived.http.get(f"/api/players/{third.id}")).status_code == 404


async def test_without_the_database_play_and_recent_games_go_on_and_nothing_is_lost(archived):
    stage = archived.stack
    [regular, *_], old = await three_after(archived, *[bare_record()] * 3)
    await stage.stop("archive", "gateway")
    away = open_history(f"postgresql://ddz@127.0.0.1:{free_port()}/ddz", Settings())
    await stage.start("gateway", history=away)
    archived.http.base_url, stage.urls = stage.urls[0], stage.urls[:1]

    players, new = await archived.connect_three(), []
    for _ in range(3):  # More than DDZ_KEEP_GAMES_COUNT.
        new.append((await (await archived.new_game(players)).pass_three_times())["table"])
    page = await archived.get("/api/me/games", headers=as_player(players[0].account))
    assert ([game["table"] for game in page["games"]], page["next"]) == (new[::-1], None)
    page = await archived.get("/api/me/games", headers=as_player(regular))
    assert ([game["table"] for game in page["games"]], page["next"]) == (old[:0:-1], old[1])
    for path in (f"me/games?before={old[1]}", f"games/{old[0]}", "leaderboard"):
        refused = await archived.http.get(f"/api/{path}", headers=as_player(regular))
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")

    await stage.start("archive")
    await until(lambda: stage.probe.games() == [])
    assert all([await stage.history.find_game(table) for table in new])
    await away.database.close()


async def test_with_no_database_named_there_are_no_ratings(lobby):
    assert (await lobby.get("/api/features"))["ratings"] is False
    refused = await lobby.http.get("/api/leaderboard")
    assert (refused.status_code, refused.json()["cause"]) == (404, "no_archive")


async def test_no_service_but_the_archive_loads_sqlalchemy_by_itself():
    modules = ", ".join(["sys", "ddz_cli.serve", *(f"ddz_{name}.service" for name in SERVICES)])
    script = f"import {modules}, ddz_runtime.process.lifecycle; exit('sqlalchemy' in sys.modules)"
    await asyncio.to_thread(subprocess.run, [sys.executable, "-c", script], check=True)
