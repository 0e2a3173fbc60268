"""Real services play while backups are taken, and each backup must then agree with itself."""

import pytest
from pydantic import SecretStr
from sqlalchemy import select

from ddz_backup.checking import find_problem
from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_history import schema
from ddz_store.migration import raw
from tests.backup.playing import playing
from tests.harness.lobby import Lobby
from tests.harness.redis_cluster import private_cluster
from tests.harness.stage import Stage, until


@pytest.mark.long
async def test_chips_add_up_and_history_agrees_on_a_cluster_and_postgresql(
    servers, new_club, tmp_path, monkeypatch
):
    monkeypatch.setattr(raw, "KEYS_A_PAGE", 2)  # So that games end during each backup.
    database_url = SecretStr(f"sqlite:///{tmp_path}/live.db")
    stage = Stage(servers.redis_url, database_url=database_url, keep_games_count=1)
    files, ended_meanwhile = [], 0
    async with stage, Lobby(stage) as lobby, playing(lobby, tables=4) as play:
        await until(lambda: play.games >= 4)
        while ended_meanwhile < 12:
            files.append(tmp_path / f"{len(files)}.backup")
            before = play.games
            await save(Stores(stage.store, stage.history.database), files[-1], Progress())
            ended_meanwhile += play.games - before

    with private_cluster(tmp_path) as nodes:
        for file in files[-5:]:
            copy = new_club("postgres", nodes[0].url, in_cluster=True)
            await copy.restore(file)
            await copy.catch_up()
            assert await copy.problems() == []
            assert await find_problem(copy.store, copy.history.database) is None
            async with copy.history.database.snapshot() as sql:
                won = dict((await sql.execute(select(*schema.players.c["id", "chips"]))).all())
            assert any(won.values())
            for player in copy.probe.ids("player"):
                assert copy.probe.balance(player) == 10_000 + won.get(player, 0)
