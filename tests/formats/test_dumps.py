"""Every format that was ever released must still open, and its game must still finish."""

import json
from pathlib import Path

import pytest
from msgspec import convert

from ddz_admin.replay import retell
from ddz_client import Account
from ddz_protocol.public.records import GameRecord
from ddz_store.audit import audit
from ddz_store.home.names import find_by_start
from ddz_store.policy import STORED_FORMAT
from tests.harness.game import Game, eager_move
from tests.harness.lobby import Lobby
from tests.harness.stage import Stage
from tests.tournaments.cup import Cup


def assert_kept(then, now):
    """Later versions may add fields, at any depth."""
    if isinstance(then, dict):
        for field, value in then.items():
            assert_kept(value, now[field])
    elif isinstance(then, list):
        for pair in zip(then, now, strict=True):
            assert_kept(*pair)
    else:
        assert now == then


@pytest.fixture(params=range(1, STORED_FORMAT + 1))
def dump(request):
    return json.loads(Path(__file__).with_name(f"format-{request.param}.json").read_text("utf-8"))


def test_stored_record_replays_to_the_result_that_it_had(dump):
    record = convert(dump["finished_game"], GameRecord)
    # Retelling raises wherever today's rules differ from the record.
    assert f"Won by the {record.winner}" in "\n".join(retell(record))


async def test_stored_game_is_finished_and_paid(servers, dump):
    stage = Stage(servers.redis_url)
    stage.probe.load(dump["keys"])
    async with stage, Lobby(stage) as lobby:
        assert_kept(dump["finished_game"], await lobby.record(dump["finished_game"]["table"]))
        players = []
        for seat in dump["seats"]:
            account = Account(seat["me"]["id"], seat["me"]["name"], seat["token"])
            players.append(await lobby.connect(account))
            assert_kept(seat["me"], await lobby.me(players[-1]))
        for seat, player in zip(dump["seats"], players, strict=True):
            assert_kept(seat["table"], await player.snapshot())

        if "host" in dump:  # The friends' tables of formats 1 and 2 have dumps of their own.
            host = await lobby.connect(Account("", "", dump["host"]["token"]))
            assert_kept(dump["host"]["party"], await host.expect("party"))

        game = Game(players)
        while not game.table.finished:
            table = game.mover.table
            event = await game.mover.ask(table.request_for(eager_move(table.view())))
            await game.catch_up(event["seq"])

        record = await lobby.record(game.id)
        assert record["reason"] == "played"
        assert bool(record["proof"]) == ("proof" in dump["finished_game"])
        for seat, player, delta in zip(dump["seats"], players, record["deltas"], strict=True):
            assert (await lobby.me(player))["balance"] == seat["me"]["balance"] + delta
        assert (await audit(stage.store)).problems == []
        assert stage.bus.dead_letters == []


@pytest.mark.parametrize("dump", range(3, STORED_FORMAT + 1), indirect=True)
async def test_a_stored_tournament_is_played_to_its_end(servers, dump):
    stage, stored = Stage(servers.redis_url), dump["tournament"]
    stage.probe.load(dump["keys"])
    async with stage, Lobby(stage) as lobby:
        for record in dump["records"]:
            assert_kept(record, await lobby.record(record["table"]))
        assert (await lobby.http.get(f"/api/games/{stored['withheld']}")).status_code == 404
        game = Game([await lobby.connect(Account("", "", token)) for token in stored["tokens"]])
        await game.pass_three_times()
        ended = await Cup(lobby, None, stored["id"]).until(state="finished")
        assert [one["table"] for one in ended["games"]] == [stored["withheld"], game.id]
        assert (await lobby.record(stored["withheld"]))["reason"] == "played"


@pytest.mark.parametrize("dump", [2], indirect=True)
async def test_players_who_were_seated_and_not_yet_dealt_to_play_with_no_proof(servers, dump):
    stage, table = Stage(servers.redis_url), dump["seats"][0]["table"]["table"]
    stage.probe.load(dump["keys"])
    stage.probe.table(table).delete()
    stage.probe.seating(table).remove("copied")
    async with stage, Lobby(stage) as lobby:
        game = Game([await lobby.connect(Account("", "", one["token"])) for one in dump["seats"]])
        finished = await game.pass_three_times()
        assert (finished["reason"], finished["proof"]) == ("no_bids", None)


@pytest.mark.parametrize("dump", [1, 2], indirect=True)  # It is their migration that does this.
async def test_stored_records_stop_expiring_and_lose_the_names_of_deleted_accounts(servers, dump):
    stage, table = Stage(servers.redis_url), dump["finished_game"]["table"]
    stage.probe.load(dump["keys"])
    stored = stage.probe.stored("game", table)
    _, *others = stored["players"].split(",")
    stored["players"] = ",".join(["deleted-long-ago", *others])
    async with stage, Lobby(stage) as lobby:
        names = [seat["name"] for seat in dump["finished_game"]["seats"]]
        shown = [seat["name"] for seat in (await lobby.record(table))["seats"]]
        assert shown == ["(deleted)", *names[1:]]
        assert (
            stored.seconds_left() == stage.probe.stored("history", others[0]).seconds_left() == -1
        )
        assert table in stage.probe.history(others[0])
        assert "new-guests" not in stage.probe.names()  # A release promised to keep its guests.


@pytest.mark.parametrize("dump", [1, 2], indirect=True)
async def test_stored_players_are_in_the_index_of_names(servers, dump):
    stage = Stage(servers.redis_url)
    stage.probe.load(dump["keys"])
    async with stage:
        for me in (seat["me"] for seat in dump["seats"]):
            assert me["id"] in await find_by_start(stage.store, me["name"].upper(), 9)
