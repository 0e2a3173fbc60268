"""A player's games, the bot's review of one, and `ddz replay`."""

import io
import json

import pytest
from msgspec import convert
from typer.testing import CliRunner

from ddz_ai import choose_move
from ddz_ai.review import views_before
from ddz_cli.main import build_app, main
from ddz_engine import Game
from ddz_protocol.moves import move_of
from ddz_protocol.public.frames import PastMove
from tests.harness.game import eager_move
from tests.harness.stage import until


def replay(folder, record, encoding="utf-8"):
    file = folder / "game.json"
    file.write_text(record if isinstance(record, str) else json.dumps(record), encoding)
    return CliRunner().invoke(build_app(), ["replay", str(file)])


async def test_my_games_are_paged_newest_first_as_far_as_records_are_kept(open_lobby):
    lobby = await open_lobby(keep_games_count=21)
    players, tables = await lobby.connect_three(), []
    for _ in range(22):
        game = await lobby.new_game(players)
        await game.pass_three_times()
        tables.insert(0, (game.id, players[0].table.seat))
    await until(lambda: len(lobby.stack.probe.games()) == 21)

    headers = {"Authorization": f"Bearer {players[0].account.token}"}
    first = await lobby.get("/api/me/games", headers=headers)
    second = await lobby.get("/api/me/games", headers=headers, params={"before": first["next"]})
    assert (len(first["games"]), second["next"]) == (20, None)
    assert [(one["table"], one["seat"]) for one in first["games"] + second["games"]] == tables[:21]


async def test_a_record_in_an_unknown_mode_hides_no_other_and_its_review_is_unavailable(lobby):
    players, tables = await lobby.connect_three(), []
    for _ in range(2):
        game = await lobby.new_game(players)
        await game.pass_three_times()
        tables.append(game.id)
    probe, (known, newer) = lobby.stack.probe, tables
    probe.stored("game", newer)["record"] = json.dumps(probe.record(newer) | {"mode": "newer"})

    headers = {"Authorization": f"Bearer {players[0].account.token}"}
    listed = await lobby.get("/api/me/games", headers=headers)
    assert [one["table"] for one in listed["games"]] == [known]
    review = await lobby.http.get(f"/api/games/{newer}/review")
    assert (review.status_code, review.json()["code"]) == (503, "unavailable")


async def test_a_game_has_a_review_and_a_checkable_record_only_once_it_is_over(lobby, tmp_path):
    game = await lobby.new_game()
    while not game.table.finished:
        if len(game.table.view().history) < 3:
            for part in ("", "/review"):
                assert (await lobby.http.get(f"/api/games/{game.id}{part}")).status_code == 404
        table = game.mover.table
        event = await game.mover.ask(table.request_for(eager_move(table.view())))
        await game.catch_up(event["seq"])

    record = await lobby.record(game.id)
    review = await lobby.get(f"/api/games/{game.id}/review")
    moves = [move_of(past) for past in convert(record["history"], list[PastMove])]
    views = views_before(Game.start(record["deck"], record["cut"], record["bids"]), moves)
    for view, made, judged in zip(views, moves, review["moves"], strict=True):
        best = move_of(convert(judged["best"], PastMove))
        # Only a certain win that the move gave up overrules the bot.
        overruled = judged["mark"] and judged["win_chance"] == 1
        assert best == choose_move(view, "strong") or overruled
        assert 0 <= judged["loss"] <= (0 if made == best else judged["win_chance"]) <= 1
    assert [share is None or 0 <= share <= 1 for share in review["accuracy"]] == [True] * 3

    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        done = replay(tmp_path, record, encoding)
        assert done.exit_code == 0, done.output
        assert f"Won by the {record['winner']}" in done.output
    wrong_records = [
        record | {"scores": [-score for score in record["scores"]]},
        record | {"deltas": [0, 0, 0]},
        record | {"history": record["history"][:-1]},
        record | {"history": record["history"][:2] + record["history"][3:]},
        record | {"deck": record["deck"][::-1]},
        record | {"deck": record["deck"][1:]},
        record | {"hands": [[], [], ["XX"]]},
        record | {"multiplier": 32},
        record | {"reason": "aborted"},
    ]
    for wrong in wrong_records:
        done = replay(tmp_path, wrong)
        assert (done.exit_code, "is wrong" in done.output) == (1, True), wrong


@pytest.mark.parametrize("text", ["", "[]", "{", '{"table": 5}'])
def test_a_file_that_is_no_record_is_refused_in_words(tmp_path, text):
    done = replay(tmp_path, text)
    assert done.exit_code == 1
    assert "not a record" in done.output


async def test_names_are_printed_as_well_as_the_terminal_can(lobby, tmp_path, monkeypatch):
    game = await lobby.new_game()
    await game.pass_three_times()
    record = await lobby.record(game.id)
    record["seats"][0]["name"] = "👩\u200d🔬\u3000林"
    assert "👩\u200d🔬\u3000林" in replay(tmp_path, record).output

    terminal = io.TextIOWrapper(io.BytesIO(), "gbk", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    monkeypatch.setattr("sys.argv", ["ddz", "replay", str(tmp_path / "game.json")])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert "???\u3000林" in terminal.buffer.getvalue().decode("gbk")
