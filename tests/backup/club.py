"""Stored data to back up and restore, made and read without any service."""

from collections import Counter

from sqlalchemy import select

from ddz_backup import restoring
from ddz_backup.file import reading
from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_history import schema
from ddz_store.audit import audit
from ddz_store.policy import STORED_FORMAT
from tests.harness.probe import Probe
from tests.history.records import bare_record
from tests.history.test_archive import Deployment


class Club(Deployment):
    def __init__(self, redis_url, database_url, namespace, in_cluster=False):
        super().__init__(redis_url, database_url, namespace)
        self.probe = Probe.at(redis_url, namespace, in_cluster)
        self.stores = Stores(self.store, self.history.database)

    async def fill(self, games=4):
        """Three players, whose games are all in the database."""
        self.probe.stored("format").replace_with_text(STORED_FORMAT)
        players = await self.three()
        await self.play(players, *(bare_record(number % 3) for number in range(games)))
        await self.catch_up()
        return players

    async def back_up(self, path):
        await save(self.stores, path, Progress())
        return path

    async def restore(self, path, replace=False):
        with reading(path) as backup:
            restoring.verify(backup, Progress())
            await restoring.restore(self.stores, backup, Progress(), replace)

    def keys(self):
        """All but the clock, and how long each key has left."""
        return {
            name: (one["value"], "expires_in" in one)
            for name, one in self.probe.dump().items()
            if name != "health"
        }

    async def rows(self):
        async with self.history.database.snapshot() as sql:
            return {
                name: Counter(map(tuple, await sql.execute(select(table))))
                for name, table in schema.metadata.tables.items()
            }

    async def everything(self):
        return self.keys(), await self.rows()

    async def problems(self):
        return (await audit(self.store)).problems
