"""`ddz export`, and the way from its lines to what each player saw and did."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tracemalloc
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from ddz_client import views_and_moves
from ddz_engine import Bid, PlayCards, legal_plays, ranks_of
from ddz_history import export, migrations, writing
from ddz_history.database import Database
from ddz_history.export import Selection, export_games
from ddz_history.periods import DAY_MS
from ddz_history.tally import FinishedGame
from ddz_protocol.messages import to_text
from ddz_protocol.public.records import RecordedSeat
from tests.harness.game import eager_move
from tests.history.records import as_next_game, played_record

PEOPLE = ["id-ann", "id-bo", "id-cy"]
PLAYED = played_record(1)
WITH_A_BOT = (*PLAYED.seats[:2], RecordedSeat("Bot 3", True, level="easy"))


def game(players=PEOPLE, **fields):
    record = as_next_game(replace(PLAYED, **fields))
    return FinishedGame(record=record, text=to_text(record), players=players, deleted=[])


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


@asynccontextmanager
async def opened(url):
    database = Database(url, f"export-{secrets.token_hex(4)}")
    await migrations.migrate(database)
    yield database
    await database.close()


@pytest.fixture
async def database(url):
    async with opened(url) as database:
        yield database


async def store(database, games):
    async with database.writing() as sql:
        await writing.store_batch(sql, games)


async def exported(database, with_names=True, **wanted):
    return [
        json.loads(one) async for one in export_games(database, Selection(**wanted), with_names)
    ]


async def ddz_export(url, *options, **environment):
    command = [sys.executable, "-P", "-m", "ddz_cli", "export", *options]
    environment |= {"DDZ_DATABASE_URL": url}
    return await asyncio.to_thread(
        subprocess.run, command, capture_output=True, env=os.environ | environment
    )


async def test_a_played_game_goes_from_the_export_to_the_views_that_its_players_had(
    open_lobby, url
):
    lobby = await open_lobby(database_url=url)
    played, seen = await lobby.new_game(), []
    while not played.table.finished:
        table = played.mover.table
        seen.append((table.view(), eager_move(table.view())))
        event = await played.mover.ask(table.request_for(seen[-1][1]))
        await played.catch_up(event["seq"])
    while not await lobby.stack.history.find_game(played.id):  # noqa: ASYNC110 (it has no event)
        await asyncio.sleep(0.02)

    done = await ddz_export(url)
    [record] = map(json.loads, done.stdout.splitlines())
    assert views_and_moves(record) == seen
    assert {move["by"] for move in record["history"]} == {"player"}
    assert sum(move["ms"] for move in record["history"]) <= (
        record["finished_at"] - record["started_at"]
    )
    for secret in (played.id, *(seat.account.name for seat in played.seats)):
        assert secret.encode() not in done.stdout


@pytest.fixture(params=["sqlite", "postgres"])
async def either_database(request, url, servers):
    url = servers.postgres_url if request.param == "postgres" else url
    async with opened(url) as database:
        yield database


async def test_games_are_chosen_by_time_room_mode_and_people_across_pages(
    either_database, monkeypatch
):
    database = either_database
    monkeypatch.setattr(export, "PAGE", 2)
    games = [game(finished_at=5) for _ in range(5)]
    games += [
        game(finished_at=6, room="other"),
        game(finished_at=7, mode="rob", cap=64),
        game([*PEOPLE[:2], ""], finished_at=8, seats=WITH_A_BOT),
    ]
    await store(database, games[::-1])
    tables = [one.record.table for one in games]
    for wanted, expected in [
        ({}, tables),
        ({"since": 6, "before": 8}, tables[5:7]),
        ({"rooms": ["other", "none"]}, tables[5:6]),
        ({"modes": ["rob"]}, tables[6:7]),
        ({"people_only": True}, tables[:7]),
    ]:
        assert [record["table"] for record in await exported(database, **wanted)] == expected


async def test_a_pseudonym_follows_the_account_and_not_its_name_or_seat(database):
    renamed = tuple(RecordedSeat("Same name", False, avatar=7) for _ in PEOPLE)
    games = [game(), game(PEOPLE[::-1], seats=renamed), game([*PEOPLE[:2], ""], seats=WITH_A_BOT)]
    await store(database, games)
    first, second, third = records = await exported(database, with_names=False)
    assert first["seats"] == second["seats"][::-1]
    assert len({seat["name"] for seat in second["seats"]}) == 3
    assert third["seats"][2] == {"name": "Bot 3", "bot": True, "avatar": 0, "level": "easy"}
    assert await exported(database, with_names=False) == records


async def test_older_newer_and_aborted_records_come_out_as_they_were_stored(database):
    older = game()
    fields = {k: v for k, v in json.loads(older.text).items() if k not in ("mode", "cap")}
    older = older._replace(text=json.dumps(fields | {"from_a_later_release": 1}))
    await store(database, [older, game(reason="aborted", seats=(), deck=(), cut=None, history=())])
    first, aborted = await exported(database, modes=["classic"])
    assert first == json.loads(older.text)
    for view, move in views_and_moves(first):
        if isinstance(move, PlayCards):
            legal = map(str, legal_plays(ranks_of(view.hand), view.last_play))
            assert ranks_of(move.cards) in legal
    assert views_and_moves(first)[0][1] == Bid(0, 20)
    assert views_and_moves(aborted) == []
    assert len(await exported(database, with_names=False)) == 2


async def test_ten_times_the_games_take_no_more_memory(database, monkeypatch):
    monkeypatch.setattr(export, "PAGE", 20)
    await store(database, [game(finished_at=number + 1) for number in range(600)])

    async def most_memory(before):
        tracemalloc.start()
        try:
            async for _ in export_games(database, Selection(before=before)):
                pass
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = await most_memory(61)
    assert await most_memory(601) < 1.5 * few


async def test_both_dates_count_and_names_are_utf_8_on_any_terminal(database, url):
    seats = (RecordedSeat("林", False), *PLAYED.seats[1:])
    times = [DAY_MS - 1, DAY_MS, 2 * DAY_MS - 1, 2 * DAY_MS]
    await store(database, [game(finished_at=time, seats=seats) for time in times])
    options = "--since=1970-01-02", "--until=1970-01-02", "--names"
    done = await ddz_export(url, *options, PYTHONIOENCODING="ascii", TZ="Asia/Shanghai")
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [record["finished_at"] for record in records] == times[1:3]
    assert records[0]["seats"][0]["name"] == "林"


async def test_a_database_without_games_tables_is_refused_in_words(url):
    done = await ddz_export(url)
    assert (done.returncode != 0, done.stdout) == (True, b"")
    assert done.stderr.startswith(b"the database cannot be read")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (to_text, "not a game's record"),
        (lambda record: {"history": record["history"]}, "not a game's record"),
        (lambda record: record | {"history": record["history"][1:]}, "move 1 breaks the rules"),
        (lambda record: record | {"history": [{"type": "new"}]}, "does not know"),
    ],
)
def test_what_is_no_record_gives_no_views(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        views_and_moves(change(json.loads(to_text(PLAYED))))
