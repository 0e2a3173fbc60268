"""The daily challenge through a gateway: its deals, its list, and what staff see of it."""

import asyncio
import json
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from typer.testing import CliRunner

import ddz_client
from ddz_ai import choose_move
from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_cli.main import build_app
from ddz_client import Client, DdzError, views_and_moves
from ddz_store.audit import audit
from tests.daily.playing import give_up_a_deal, match_par, scored, signed
from tests.harness.lobby import Lobby
from tests.harness.stage import Stage, until


@pytest.fixture
def zone():
    """One in which it is about noon, so that no test meets midnight."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"


@pytest.fixture
async def lobby(open_lobby, zone):
    opened = await open_lobby(time_zone=zone)
    yield opened
    assert (await audit(opened.stack.store)).problems == []


async def listed(lobby, **query):
    players = (await lobby.get("/api/daily", params=query))["players"]
    return [(one["rank"], one["name"], one["points"]) for one in players]


async def test_the_python_client_plays_a_deal_and_fetches_the_bots_play(lobby):
    url, account = lobby.stack.urls[0], await lobby.sign_up()
    async with Client(url, account.token) as client:
        await client.daily()
        result = await client.play_game(partial(choose_move, level="strong"))
        assert [seat["bot"] for seat in client.state.table.seats].count(True) == 2
    deal = await ddz_client.fetch_daily_deal(url, account.token, result.table)
    score = result.scores[result.seat]
    assert (deal["score"], deal["par"], deal["margin"], deal["points"]) == (score, score, 0, 1)
    assert result.deal_checked

    own = await ddz_client.fetch_game(url, result.table)
    pars = await ddz_client.fetch_par_game(url, result.table)
    assert list(views_and_moves(pars)) == list(views_and_moves(own))
    assert (pars["scores"], pars["seats"][result.seat]["name"]) == (own["scores"], "Par")
    day = await ddz_client.fetch_daily(url, account.token)
    assert (day["points"], day["deals_left"], day["streak"]) == (1, 5, 1)
    [row] = await ddz_client.fetch_daily_list(url)
    assert (row["id"], row["rank"], row["deals"]) == (account.id, 1, 1)
    assert (await ddz_client.fetch_me(url, account.token))["balance"] == 10_000
    with pytest.raises(DdzError, match="The day must be from"):
        await ddz_client.fetch_daily_list(url, date.fromisoformat(day["day"]) + timedelta(1))


async def test_six_deals_are_all_and_giving_them_up_earns_nothing(lobby):
    player = await lobby.connect()
    tables = [await give_up_a_deal(player) for _ in range(6)]
    assert await player.refusal("daily") == "no_deals_left"
    for table in tables:
        assert (await scored(lobby, player, table))["given_up"]
        assert (await lobby.get(f"/api/games/{table}/par"))["reason"] != "aborted"
    day = await lobby.get("/api/me/daily", headers=signed(player))
    assert [deal["table"] for deal in day["deals"]] == tables
    assert (day["points"], day["deals_left"], day["streak"]) == (0, 0, 0)
    await player.do("practice", room=lobby.room)


async def test_the_list_shares_ranks_and_leaves_out_banned_and_deleted_accounts(lobby, admin):
    quitter, first, second = await lobby.connect_three()
    await asyncio.gather(match_par(lobby, first), match_par(lobby, second))
    await scored(lobby, quitter, await give_up_a_deal(quitter))
    assert sorted(await listed(lobby)) == [
        (1, "Player 2", 1),
        (1, "Player 3", 1),
        (3, "Player 1", 0),
    ]

    await admin.do(f"players/{first.account.id}/ban")
    own = (await lobby.get("/api/daily", params={"player": quitter.account.id}))["own"]
    assert (own["rank"], await listed(lobby)) == (2, [(1, "Player 3", 1), (2, "Player 1", 0)])

    await ddz_client.delete_account(lobby.stack.urls[0], second.account.token)
    assert await listed(lobby) == [(1, "Player 1", 0)]
    dailys = {
        n: kept for n, kept in lobby.stack.probe.dump().items() if n.startswith(("daily", "par:"))
    }
    assert second.account.id not in json.dumps(dailys)
    assert all(kept["expires_in"] for kept in dailys.values())


async def test_a_deal_that_staff_call_off_is_given_back(lobby, admin):
    player = await lobby.connect()
    table = (await player.do("daily"))["table"]
    assert await player.refusal("daily") == "already_seated"
    await admin.do(f"tables/{table}/abort")
    await player.expect("finished")
    assert await scored(lobby, player, table) is None
    assert (await lobby.get("/api/me/daily", headers=signed(player)))["deals_left"] == 6


async def test_a_restore_keeps_the_scores_and_gives_back_a_deal_under_way(
    lobby, servers, zone, new_club, tmp_path
):
    player = await lobby.connect()
    deal = await match_par(lobby, player)
    under_way = (await player.do("daily"))["table"]
    await save(Stores(lobby.stack.store, None), file := tmp_path / "daily.backup", Progress())

    stage, target = Stage(servers.redis_url, time_zone=zone), new_club()
    target.stores = Stores(stage.store, None)
    await target.restore(file)
    async with stage, Lobby(stage) as restored:
        await until(lambda: under_way not in stage.probe.unscored_daily_deals())
        day = await restored.get("/api/me/daily", headers=signed(player))
        assert (day["deals"], day["deals_left"], day["streak"]) == ([deal], 5, 1)
        assert await listed(restored) == [(1, "Player 1", 1)]
        assert (await audit(stage.store)).problems == []


async def test_only_members_see_a_members_list(open_lobby):
    lobby = await open_lobby(signup="invite")
    for path in ("/api/daily", "/api/me/daily", "/api/games/any/par"):
        assert (await lobby.http.get(path)).status_code == 401


async def test_the_audit_finds_a_deal_that_is_counted_wrongly_or_never(open_lobby):
    lobby = await open_lobby()
    player, probe = await lobby.connect(), lobby.stack.probe
    table = await give_up_a_deal(player)
    await scored(lobby, player, table)
    probe.stored("par", table).add("points", 1)
    [problem] = (await audit(lobby.stack.store)).problems
    assert "does not agree" in problem
    probe.stored("par", table).remove("points")
    assert any("never be scored" in one for one in (await audit(lobby.stack.store)).problems)


async def test_ddz_admin_shows_the_list_and_a_players_deals(lobby, servers, zone, monkeypatch):
    monkeypatch.setattr("ddz_cli.live.configure_logs", lambda *_: None)
    environment = {"DDZ_REDIS_URL": servers.redis_url, "DDZ_TIME_ZONE": zone}
    environment["DDZ_NAMESPACE"] = lobby.stack.store.namespace

    def ddz_admin(*arguments):
        run = partial(CliRunner().invoke, build_app(), ["admin", "daily", *arguments])
        return asyncio.to_thread(run, env=environment)

    player = await lobby.connect()
    deal = await scored(lobby, player, await give_up_a_deal(player))
    assert "name Player 1" in (await ddz_admin()).stdout
    assert json.loads((await ddz_admin("Player 1", "--json")).stdout)["deals"] == [deal]
    refused = await ddz_admin("--day", "2020-01-01")
    assert (refused.exit_code, refused.stderr[:20]) == (1, "the day must be from")
