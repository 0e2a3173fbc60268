"""The whole system as child processes. It prints nothing, and restarts nothing unasked."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from pydantic import SecretStr
from redis import ResponseError

from ddz_backup import migrating
from ddz_backup.progress import Progress
from ddz_backup.stores import DatabaseFailure, with_database
from ddz_launcher import data_folder
from ddz_launcher.child import Cancelled, Child, NotReady, stop_together, wait_until_ready
from ddz_launcher.ports import free_port, http_url, require_free
from ddz_launcher.servers.binaries import (
    HOW_TO_INSTALL,
    SEARCH_PATH_VARIABLE,
    Binaries,
    find_binaries,
)
from ddz_launcher.servers.rabbitmq import PrivateRabbitMQ
from ddz_launcher.servers.redis import PrivateRedis
from ddz_launcher.service_process import ServiceProcess
from ddz_launcher.services import CONSOLE, services_for
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process.storage import open_store
from ddz_store.preflight import UnusableRedis

_ARCHIVE_SECONDS = 5


class Stack:
    """Uses the servers that `settings` names, and private ones for those that it does not.

    `copies` gives the number of processes of a service, where that is not one; or, for the
    console, not none. The first gateway listens on `settings.port` unless that is 0, and the
    others on free ports.
    """

    def __init__(
        self, settings: Settings, data_dir: Path, copies: Mapping[str, int] | None = None
    ) -> None:
        self.settings = settings  # once started, with the private servers' URLs
        self.data_dir = data_dir.absolute()
        self.log_folder = self.data_dir / "logs"
        self.redis: PrivateRedis | None = None
        self.rabbitmq: PrivateRabbitMQ | None = None
        self.services: list[ServiceProcess] = []
        self._copies = copies or {}
        self._to_undo = ExitStack()

    @property
    def servers(self) -> list[Child]:
        return [server for server in (self.redis, self.rabbitmq) if server is not None]

    @property
    def children(self) -> list[Child]:
        return [*self.servers, *self.services]

    @property
    def gateway_urls(self) -> list[str]:
        return [http_url(one.settings.host, one.settings.port) for one in self.copies_of("gateway")]

    def copies_of(self, service: str) -> list[ServiceProcess]:
        return [process for process in self.services if process.service == service]

    def start(
        self,
        cancelled: Callable[[], bool] = lambda: False,
        say: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Returns once everything is ready. If it raises, nothing is left running.

        `say` is told of a migration, and of the backup that comes before it.
        """

        def say_unless_cancelled(message: str) -> None:
            if cancelled():
                raise Cancelled
            say(message)

        with ExitStack() as to_undo:
            to_undo.enter_context(data_folder.locked(self.data_dir))
            require_free(self.settings.host, self.settings.port)

            self._prepare_servers()
            to_undo.callback(stop_together, self.servers)
            for server in self.servers:
                server.launch()
            wait_until_ready(self.servers, cancelled)
            try:
                asyncio.run(self._migrate(say_unless_cancelled))
            except UnusableRedis as unusable:
                raise StartupError(str(unusable)) from None
            except Unavailable as error:
                raise StartupError(f"Redis failed ({error}); mend it, and start again") from None

            # Undone first, so that services finish their work while the servers are still there.
            to_undo.callback(stop_together, self.services)
            for service in services_for(self.settings):
                for _ in range(self._copies.get(service, 1)):
                    self.launch_copy(service)
            if self._copies.get(CONSOLE):
                self.launch_copy(CONSOLE)
            archives = self.copies_of("archive")
            wait_until_ready([one for one in self.children if one not in archives], cancelled)
            # Play never waits for a database that is away. The archive's log says what is wrong.
            with suppress(NotReady):
                wait_until_ready(archives, cancelled, longest_seconds=_ARCHIVE_SECONDS)
            self._to_undo = to_undo.pop_all()

    def launch_copy(self, service: str) -> ServiceProcess:
        """Add one more process of a service, without waiting for it to be ready."""
        number = len(self.copies_of(service)) + 1
        port, ops_port = self.settings.port, self.settings.ops_port
        if service == "gateway" and (number > 1 or port == 0):
            port = free_port()
        ops_port = ops_port + len(self.services) if ops_port else free_port()
        process = ServiceProcess(
            service,
            self.settings.model_copy(update={"port": port, "ops_port": ops_port}),
            name=service if number == 1 else f"{service}-{number}",
            log_folder=self.log_folder,
        )
        self.services.append(process)
        process.launch()
        return process

    def stop(self) -> None:
        self._to_undo.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    async def _migrate(self, say: Callable[[str], None]) -> None:
        assert self.settings.redis_url is not None
        folder, options = data_folder.backups_folder(self.data_dir), ["--data-dir", self.data_dir]
        async with (
            open_store(self.settings.redis_url.get_secret_value(), self.settings) as store,
            with_database(store, self.settings) as stores,
        ):
            try:
                is_needed = await migrating.needs_migration(stores)
            except (Unavailable, ResponseError, DatabaseFailure):
                return  # The services wait for a server that is away, and explain any other fault.
            if is_needed:
                await migrating.migrate(stores, folder, Progress(say), list(map(str, options)))

    def _prepare_servers(self) -> None:
        urls = {}
        if self.settings.redis_url is None:
            self.redis = PrivateRedis(_binaries_for("DDZ_REDIS_URL"), self.data_dir)
            urls["redis_url"] = SecretStr(self.redis.url)
        if self.settings.amqp_url is None:
            self.rabbitmq = PrivateRabbitMQ(_binaries_for("DDZ_AMQP_URL"), self.data_dir)
            urls["amqp_url"] = SecretStr(self.rabbitmq.url)
        self.settings = self.settings.model_copy(update=urls)


def _binaries_for(missing_setting: str) -> Binaries:
    binaries = find_binaries()
    if binaries is None:
        raise StartupError(
            f"{missing_setting} is not set, and Redis and RabbitMQ are not both installed: "
            f"set it, or {HOW_TO_INSTALL}. If they are installed, name their folders in "
            f"{SEARCH_PATH_VARIABLE}. To play without saving anything, add --embedded"
        )
    return binaries
