"""Reaching a database, with no server."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from ddz_history.database import Database
from ddz_history.migrations import migrate
from ddz_protocol.internal.errors import Unavailable


async def test_sqlite_makes_its_folder_or_names_the_path_that_it_cannot_open(tmp_path):
    (tmp_path / "new").touch()
    path = tmp_path / "new" / "folder" / "history.db"
    database = Database(f"sqlite:///{path}", "ddz")
    with pytest.raises(Unavailable, match=str(path)):
        await migrate(database)
    (tmp_path / "new").unlink()
    await migrate(database)
    await database.close()
    assert path.exists()


async def test_a_new_sqlite_file_opens_while_another_copy_is_setting_it_up(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/history.db", "ddz")
    with closing(sqlite3.connect(tmp_path / "history.db", isolation_level=None)) as other_copy:
        other_copy.execute("BEGIN IMMEDIATE")
        assert await database.read(lambda sql: sql.scalar(select(1)), 10) == 1
    await database.close()
