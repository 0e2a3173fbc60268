"""Reaches both stores, for the commands that work on them whether or not ddz is running."""

import signal
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from ddz_backup.progress import Progress
from ddz_backup.stores import Stores, with_database
from ddz_cli.live import with_store
from ddz_launcher import data_folder
from ddz_launcher.child import NotReady
from ddz_launcher.servers import redis
from ddz_launcher.servers.binaries import HOW_TO_INSTALL, find_binaries
from ddz_runtime.config.settings import Settings, load_settings
from ddz_runtime.errors import StartupError
from ddz_store import Store

T = TypeVar("T")

DEFAULT_DATA_DIR = Path(".ddz")
DataDir = Annotated[
    Path, typer.Option(help="That of `ddz up`, for the servers that the settings do not name.")
]


def with_stores(
    data_dir: Path, use: Callable[[Stores], Awaitable[T]], settings: Settings | None = None
) -> T:
    """Redis must be running; see `running_redis`."""
    chosen = settings or _settings_with_own_database(data_dir)

    async def run(store: Store) -> T:
        async with with_database(store, chosen) as stores:
            return await use(stores)

    return with_store(data_dir, run)


def _settings_with_own_database(data_dir: Path) -> Settings:
    settings = load_settings()
    own = data_folder.database_file(data_dir, settings.namespace)
    return data_folder.with_sqlite(settings, own) if own.exists() else settings


@contextmanager
def running_redis(data_dir: Path, command: str) -> Iterator[None]:
    """Where a stopped `ddz up` has the data, this runs its Redis for the while."""
    with ExitStack() as started:
        if load_settings().redis_url is None:
            if not (data_dir / "redis").is_dir():
                raise StartupError(
                    "no Redis to look at: set DDZ_REDIS_URL, or give the --data-dir of a `ddz up` "
                    f"({data_dir} is none)"
                )
            with suppress(data_folder.InUse):
                started.enter_context(data_folder.locked(data_dir, command))
                started.enter_context(_own_redis(data_dir))
        yield


@contextmanager
def redis_to_restore(data_dir: Path, replace: bool) -> Iterator[None]:
    """Holds the data folder, and runs its Redis: a new one, if the old is too damaged to start."""
    with ExitStack() as started:
        started.enter_context(data_folder.locked(data_dir, "restore"))
        if load_settings().redis_url is None:
            server = _own_redis(data_dir)
            try:
                started.enter_context(server)
            except StartupError as failure:
                if isinstance(failure, NotReady) or not any(server.folder.glob("appendonly*")):
                    raise
                if not replace:
                    raise StartupError(f"{failure}. To set its data aside, add --replace") from None
                aside = server.folder.rename(f"{server.folder}-damaged-{time.time():.0f}")
                say(f"Redis does not start on the old data, which is now in {aside}")
                started.enter_context(_own_redis(data_dir))
        yield


def _own_redis(data_dir: Path) -> redis.PrivateRedis:
    binaries = find_binaries()
    if binaries is None:
        raise StartupError(f"Redis and RabbitMQ are not both installed: {HOW_TO_INSTALL}")
    data_folder.keep_new_files_private()
    return redis.PrivateRedis(binaries, data_dir)


def show_progress() -> Progress:
    """From here on SIGTERM also ends the command as Ctrl-C does, so that it clears up."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return Progress(say)


def say(message: str) -> None:
    with suppress(OSError):  # A closed terminal is no reason to stop half-way.
        print(message, flush=True)
