"""Brings a database to the present schema with Alembic. Each step is a file in `versions`."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect
from sqlalchemy.schema import CreateSchema

from ddz_history.database import Database

_ANSWER_SECONDS = 30


class LaterSchema(Exception):
    """The database was migrated by a later release."""


class EarlierSchema(Exception):
    """Only `ddz migrate` and `ddz up` migrate it, since they take a backup first."""


async def make_tables(database: Database) -> None:
    """Where there are none yet."""
    async with database.writing(patience_seconds=None) as connection:
        if await connection.run_sync(stored_revision, database.schema) in revisions()[1:]:
            raise EarlierSchema("the database has an earlier release's schema; run `ddz migrate`")
        await connection.run_sync(upgrade, database.schema)


async def migrate(database: Database) -> None:
    """All in one transaction, under the writers' lock: many may try at once, and any may die."""
    async with database.writing(patience_seconds=None) as connection:
        await connection.run_sync(upgrade, database.schema)


async def needs_migration(database: Database) -> bool:
    """False for an empty one, which has nothing to lose when its tables are made."""
    revision = await read_revision(database)
    require_known(revision)
    return revision not in (None, revisions()[0])


async def read_revision(database: Database) -> str | None:
    """None for a database with no tables."""
    schema = database.schema
    return await database.read(lambda sql: sql.run_sync(stored_revision, schema), _ANSWER_SECONDS)


def revisions() -> list[str]:
    """The newest first."""
    return [step.revision for step in ScriptDirectory(Path(__file__).parent).walk_revisions()]


def require_known(revision: str | None) -> None:
    if revision and revision not in revisions():
        raise LaterSchema(f"the database has schema {revision}, from a later ddz; upgrade ddz")


def stored_revision(connection: Connection, schema: str | None) -> str | None:
    stored = MigrationContext.configure(connection, opts={"version_table_schema": schema})
    return stored.get_current_revision()


def upgrade(connection: Connection, schema: str | None, revision: str = "head") -> None:
    if schema:
        # Looked for first, because even IF NOT EXISTS needs the right to create one.
        if not inspect(connection).has_schema(schema):
            connection.execute(CreateSchema(schema))
        # Alembic's operations name no schema.
        quoted = connection.dialect.identifier_preparer.quote_schema(schema)
        connection.exec_driver_sql(f"SET LOCAL search_path TO {quoted}")
    require_known(stored_revision(connection, schema))
    config = Config(attributes={"connection": connection, "schema": schema})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, revision)
