"""Reaches the servers of a running deployment, for the commands that look into one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ddz_launcher.data_folder import database_file
from ddz_launcher.servers import rabbitmq, redis
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.config.settings import load_settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process.logs import configure_logs
from ddz_runtime.process.storage import open_history, open_store
from ddz_store import Store
from ddz_store.connection import Full
from ddz_store.preflight import UnusableRedis, check_url

if TYPE_CHECKING:
    from ddz_history.reading import History

T = TypeVar("T")

_TRIES = 3
# A report may read millions of games.
_QUERY_SECONDS = 600


def with_store(data_dir: Path, use: Callable[[Store], Awaitable[T]]) -> T:
    settings = load_settings()
    configure_logs("ddz", "error")
    named = settings.redis_url
    url = named.get_secret_value() if named else redis.private_url(data_dir)
    if url is None:
        raise StartupError(_missing("Redis", "DDZ_REDIS_URL", data_dir))

    async def run() -> T:
        async with open_store(url, settings) as store:
            await _reach(store)
            return await use(store)

    try:
        return asyncio.run(run())
    except UnusableRedis as unusable:
        raise StartupError(str(unusable)) from None
    except Full as full:
        raise StartupError(str(full)) from None
    except Unavailable as error:
        raise StartupError(
            f"Redis does not answer ({error}); start it, or correct DDZ_REDIS_URL"
        ) from None


async def _reach(store: Store) -> None:
    """On a busy machine, one try at the Sentinels can time out though all are well."""
    for _ in range(_TRIES - 1):
        with suppress(Unavailable):
            await check_url(store)
            return
    await check_url(store)


@asynccontextmanager
async def opened_history(data_dir: Path) -> AsyncIterator["History | None"]:
    settings = load_settings()
    named, own = settings.database_url, database_file(data_dir, settings.namespace)
    if not (named or own.exists()):
        yield None
        return
    url = named.get_secret_value() if named else f"sqlite:///{own}"
    history = open_history(url, settings, _QUERY_SECONDS)
    try:
        yield history
    finally:
        await history.database.close()


def amqp_url(data_dir: Path) -> str:
    named = load_settings().amqp_url
    url = named.get_secret_value() if named else rabbitmq.private_url(data_dir)
    if url is None:
        raise StartupError(_missing("RabbitMQ", "DDZ_AMQP_URL", data_dir))
    return url


def _missing(server: str, setting: str, data_dir: Path) -> str:
    return (
        f"no {server} to look at: set {setting}, or give the --data-dir of a running `ddz up` "
        f"({data_dir} is none)"
    )
