"""Redis and the database, opened for a command that must stop, and say why, when either fails."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import NoReturn

from ddz_history.database import Database
from ddz_history.migrations import LaterSchema
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_store import Store


class DatabaseFailure(StartupError):
    pass


@dataclass(frozen=True)
class Stores:
    redis: Store
    database: Database | None


@asynccontextmanager
async def with_database(redis: Store, settings: Settings) -> AsyncIterator[Stores]:
    url = settings.database_url
    database = Database(url.get_secret_value(), redis.namespace, _give_up) if url else None
    try:
        yield Stores(redis, database)
    except LaterSchema as later:
        raise StartupError(str(later)) from None
    finally:
        if database:
            await database.close()


def _give_up(error: Exception) -> NoReturn:
    reason = " ".join(str(error).split()) or type(error).__name__
    raise DatabaseFailure(f"The database failed ({reason}); mend it, or correct DDZ_DATABASE_URL")
