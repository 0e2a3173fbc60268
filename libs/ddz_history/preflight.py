"""Tries a database once, for a person who waits at a terminal and will not read a log."""

import asyncio
from typing import NamedTuple

from sqlalchemy import text

from ddz_history import postgres
from ddz_history.database import Database
from ddz_protocol.internal.errors import Unavailable

_MAY_USE_SCHEMA = text(
    "SELECT coalesce("
    "(SELECT has_schema_privilege(oid, 'USAGE') FROM pg_namespace WHERE nspname = :schema), "
    "has_database_privilege(current_database(), 'CREATE'))"
)


class Problem(NamedTuple):
    cause: str
    # Whether it may end by itself, as it does for a server that is still starting.
    may_pass: bool


async def find_problem(url: str, namespace: str) -> Problem | None:
    database = Database(url, namespace)
    # Asked first, or a server that came up in between would seem to have refused.
    is_there = database.schema is None or await asyncio.to_thread(postgres.is_answering, url)
    try:
        async with database.writing() as sql:
            if database.schema and not await sql.scalar(_MAY_USE_SCHEMA, {"schema": namespace}):
                return Problem(f"the user may not use or create the schema {namespace}", False)
    except Unavailable as error:
        return Problem(" ".join(str(error).split()), may_pass=not is_there)
    finally:
        await database.close()
    return None
