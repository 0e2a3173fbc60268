"""How a process opens Redis and the database, and checks and watches Redis."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log, log_outage
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_store import Store, health, preflight
from ddz_store.condition import Replicas
from ddz_store.connection import Options, connect

if TYPE_CHECKING:
    from ddz_history.reading import History

_FOLLOW_SECONDS = 0.5


class FormatWait(StartupError):
    """The data is of an earlier format, or a later release is migrating it."""


def open_store(url: str, settings: Settings, *, writes_when_full: bool = False) -> Store:
    options = Options(settings.redis_replicas, writes_when_full, partial(log_outage, "Redis"))
    return Store(connect(url, options), settings.namespace)


def open_history(url: str, settings: Settings, patience_seconds: float = 2) -> "History":
    # Imported here, so that a process which needs no SQL never loads SQLAlchemy.
    from ddz_history.database import Database
    from ddz_history.reading import History

    def on_outage(error: Exception) -> None:
        metrics.DATABASE_FAILURES.inc()
        log_outage("The database", error)

    database = Database(url, settings.namespace, on_outage)
    return History(database, patience_seconds, settings.ranked_after_games, settings.zone)


async def check_store(store: Store, replicas: Replicas = "auto") -> None:
    """Wait for Redis, and refuse one that cannot do the job."""
    try:
        await retry_while_unavailable(partial(preflight.check, store, replicas))
    except preflight.AwaitsMigration as waiting:
        raise FormatWait(str(waiting)) from None
    except preflight.UnusableRedis as unusable:
        raise StartupError(str(unusable)) from None


async def watch_store(store: Store) -> None:
    """Follow a failover, and tell the gateways if Redis has lost writes, until cancelled."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_follow_primaries(store))
        while await store.servers.lost_writes.wait():
            store.servers.lost_writes.clear()
            await retry_while_unavailable(partial(health.note_rollback, store))
            metrics.REDIS_ROLLBACKS.inc()
            log.error("Redis has lost writes that it acknowledged; sockets start afresh")


async def _follow_primaries(store: Store) -> None:
    while not store.servers.has_fixed_address:
        await asyncio.sleep(_FOLLOW_SECONDS)
        await store.servers.follow_primaries()
