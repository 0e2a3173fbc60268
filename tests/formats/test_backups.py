"""Every release's backup file must still restore, with each balance, rating and record the same.

That of 0.2.0 is what a migration saved of a `ddz up` of that release.
"""

import json
from pathlib import Path

import pytest
from pydantic import SecretStr

from ddz_backup import migrating, restoring
from ddz_backup.checking import find_problem
from ddz_backup.file import reading
from ddz_backup.progress import Progress
from ddz_backup.stores import Stores
from ddz_client import Account
from ddz_store.audit import audit
from ddz_store.migration import migrate
from tests.formats.test_dumps import assert_kept
from tests.harness.lobby import Lobby
from tests.harness.stage import Stage, until

FILES = sorted(Path(__file__).parent.glob("release-*.backup"))


def test_the_first_release_with_backups_has_its_file():
    assert "release-0.3.0.backup" in [file.name for file in FILES]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_a_kept_backup_is_restored_and_played_on(servers, tmp_path, monkeypatch, file):
    monkeypatch.setattr(migrate, "_QUIET_SECONDS", 0.001)
    expected = json.loads(file.with_suffix(".json").read_text("utf-8"))
    stage = Stage(servers.redis_url, database_url=SecretStr(servers.postgres_url))
    stores = Stores(stage.store, stage.history.database)
    with reading(file) as backup:
        restoring.verify(backup, Progress())
        await restoring.restore(stores, backup, Progress())
    await migrating.migrate(stores, tmp_path, Progress())

    async with stage, Lobby(stage) as lobby:
        await until(lambda: not stage.probe.live_tables())
        players = []
        for account in expected["accounts"]:
            players.append(await lobby.connect(Account("", "", account["token"])))
            me = await lobby.me(players[-1])
            profile = await lobby.get(f"/api/players/{me['id']}")
            assert (me["balance"], profile["rating"]) == (account["balance"], account["rating"])
        for record in expected["records"]:
            assert_kept(record, await lobby.record(record["table"]))
        await until(lambda: not stage.probe.due_tournaments())
        for tournament in expected.get("tournaments", ()):
            assert_kept(tournament, await lobby.get(f"/api/tournaments/{tournament['id']}"))
        await lobby.new_game(players[:3])
        assert (await audit(stage.store)).problems == []
        assert await find_problem(stage.store, stage.history.database) is None
