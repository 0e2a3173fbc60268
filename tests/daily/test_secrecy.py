"""Nothing tells a player of a daily deal's hidden cards before it ends, or of the next deal's."""

import json

import pytest

from ddz_history.export import Selection, export_games
from ddz_runtime.bus.queues import FINISHED_GAMES
from tests.daily.playing import give_up_a_deal, play_as_par, scored, signed
from tests.harness.frame_checker import cards_in
from tests.harness.stage import until


@pytest.fixture
async def lobby(open_lobby, tmp_path):
    return await open_lobby(database_url=f"sqlite:///{tmp_path}/games.db")


async def test_no_path_shows_a_deal_before_its_end(lobby, admin, monkeypatch):
    stage, published = lobby.stack, []
    publish = stage.bus.publish

    async def note_and_publish(queue, lines):
        published.extend(map(json.loads, lines) if queue == FINISHED_GAMES else ())
        await publish(queue, lines)

    monkeypatch.setattr(stage.bus, "publish", note_and_publish)
    player = await lobby.connect()
    id, table = player.account.id, (await player.do("daily"))["table"]
    await player.until(lambda: player.table.my_turn)
    watcher = await lobby.watch(table=table)
    secrets = [stage.probe.seating(table)["proof"], stage.probe.player(id)["secret"]]

    async def read_paths():
        public = ("tables", "daily", "me/daily", "me/games", f"players/{id}")
        of_game = (f"games/{table}", f"games/{table}/review", f"games/{table}/par")
        staffs = ("tables", f"tables/{table}", f"players/{id}", f"players/{id}/games")
        found = {
            path: (await lobby.http.get(f"/api/{path}", headers=signed(player))).json()
            for path in (*public, *of_game)
        }
        found |= {f"console {path}": await admin.get(path) for path in staffs}
        found["export"] = [
            json.loads(one) async for one in export_games(stage.history.database, Selection())
        ]
        return found | {"watching": watcher.frames, "exchange": published}

    # The top bid shows the kitty, which is then nobody's secret.
    known = set(player.table.view().kitty or ())
    known |= {card for move in player.table.history for card in getattr(move, "cards", ())}
    for path, shown in (await read_paths()).items():
        assert set(cards_in(shown)) <= known | {watcher.frames[0]["cut"]}, path
        assert not any(one.strip(",:")[:64] in json.dumps(shown) for one in secrets), path
    assert set(cards_in(player.frames)) <= {*known, *player.table.hand, watcher.frames[0]["cut"]}

    await scored(lobby, player, await play_as_par(player))
    await until(lambda: published and table in stage.probe.archived())
    afterwards = await read_paths()
    for path in (f"games/{table}", f"games/{table}/par", "export", "exchange"):
        assert len(set(cards_in(afterwards[path]))) == 54, path
    # The proof reveals this deal's secret, and nothing of the next.
    assert secrets[0].strip(",:")[:64] in json.dumps(player.table.finished)
    assert secrets[1] not in json.dumps([afterwards, player.frames])


async def test_nobody_gets_the_same_deal_twice(lobby):
    decks = []
    for player in (await lobby.connect(), await lobby.connect()):
        for _ in range(2):
            decks.append(tuple((await lobby.record(await give_up_a_deal(player)))["deck"]))
    assert len(set(decks)) == 4
