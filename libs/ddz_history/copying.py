"""All of a database's rows, out and in, for backups.

Tables are taken as the database has them, so this works on the schema of any earlier release.
"""

import asyncio
from base64 import b64decode
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from psycopg.sql import SQL, Identifier
from sqlalchemy import Connection, LargeBinary, MetaData, Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history import migrations, schema
from ddz_history.database import Database

_ROWS_A_PAGE = 1_000
_PAGE_SECONDS = 300
# Every database has rows in these, from the moment that it is made.
_ALEMBICS, _PROGRESS = "alembic_version", schema.progress.name


class Rows(NamedTuple):
    table: str
    columns: list[str]
    # On the way in, bytes are base64 text, as JSON has them.
    values: list[list[Any]]


@dataclass
class Contents:
    """A database inside one transaction."""

    sql: AsyncConnection
    # Alembic's name for its schema; None where it has no tables.
    revision: str | None
    tables: dict[str, Table]

    @classmethod
    async def of(cls, sql: AsyncConnection, database: Database) -> "Contents":
        if database.schema:
            # A backup leaves its transaction waiting while it works on Redis.
            for limit in ("idle_in_transaction_session_timeout", "statement_timeout"):
                await sql.execute(select(func.set_config(limit, "1h", True)))
        revision = await sql.run_sync(migrations.stored_revision, database.schema)
        tables = await sql.run_sync(_reflect, database.schema)
        return cls(sql, revision, {str(t.name): t for t in tables if t.name != _ALEMBICS})

    async def name(self) -> str | None:
        """The random one, by which Redis knows it."""
        progress = self.tables.get(_PROGRESS)
        return None if progress is None else await self.sql.scalar(select(progress.c.database))

    async def holds_data(self) -> bool:
        for name, table in self.tables.items():
            if name != _PROGRESS and (await self.sql.execute(select(table).limit(1))).first():
                return True
        return False

    async def pages(self) -> AsyncGenerator[Rows, None]:
        for name, table in self.tables.items():
            async with self.sql.stream(select(table)) as result:
                while True:
                    async with asyncio.timeout(_PAGE_SECONDS):
                        rows = await result.fetchmany(_ROWS_A_PAGE)
                    if not rows:
                        break
                    yield Rows(name, list(map(str, table.c.keys())), list(map(list, rows)))

    async def add(self, rows: Rows) -> None:
        table = self.tables[rows.table]
        for index, column in enumerate(rows.columns):
            if isinstance(table.c[column].type, LargeBinary):
                for row in rows.values:
                    row[index] = None if row[index] is None else b64decode(row[index])
        async with asyncio.timeout(_PAGE_SECONDS):
            if table.schema:
                await self._copy_in(table, rows)
            else:
                named = [dict(zip(rows.columns, row, strict=True)) for row in rows.values]
                await self.sql.execute(table.insert(), named)

    async def _copy_in(self, table: Table, rows: Rows) -> None:
        """PostgreSQL's COPY, which is several times as fast as its INSERT."""
        statement = SQL("COPY {} ({}) FROM STDIN").format(
            Identifier(str(table.schema), table.name), SQL(",").join(map(Identifier, rows.columns))
        )
        driver: Any = (await self.sql.get_raw_connection()).driver_connection
        async with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows.values:
                await copy.write_row(row)


@asynccontextmanager
async def replacing(database: Database, revision: str | None) -> AsyncIterator[Contents]:
    """Empty tables of that schema, to be filled. Nothing changes unless the block succeeds."""
    async with database.writing(patience_seconds=None) as sql:
        await sql.run_sync(_drop_tables, database.schema)
        if revision:
            await sql.run_sync(migrations.upgrade, database.schema, revision)
        contents = await Contents.of(sql, database)
        for table in contents.tables.values():
            await sql.execute(table.delete())  # A migration may have put a first row there.
        yield contents


def _reflect(connection: Connection, schema_name: str | None) -> list[Table]:
    """Only ddz's own, since the schema may be shared. Each comes after those that it refers to."""
    found, ours = MetaData(), {_ALEMBICS, *schema.metadata.tables}
    found.reflect(connection, schema=schema_name, only=lambda name, _: name in ours)
    return found.sorted_tables


def _drop_tables(connection: Connection, schema_name: str | None) -> None:
    for table in reversed(_reflect(connection, schema_name)):
        table.drop(connection)
