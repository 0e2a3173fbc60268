"""The services inside the test's own loop: a real listener and Redis, and no broker."""

import asyncio
import secrets
import socket
from dataclasses import replace
from unittest.mock import patch

from ddz_launcher.services import service_class, services_for
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.bus.queues import DEAD_LETTERS, FINISHED_GAMES
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.http.listener import bind
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import check_store, open_history
from ddz_store import Store
from ddz_store.connection import Options, connect
from ddz_store.migration.migrate import migrate_in_place
from tests.harness.checked_socket import WAIT_S
from tests.harness.probe import Probe
from tests.harness.stack import NEVER, NO_LIMITS, STEADY


async def until(condition):
    async with asyncio.timeout(WAIT_S):
        while not condition():  # noqa: ASYNC110 (these conditions have no event)
            await asyncio.sleep(0.005)


class WatchedBus(MemoryBus):
    def __init__(self):
        super().__init__()
        self.dead_letters = []
        self.finished_games = []

    async def publish(self, queue, lines):
        if queue == DEAD_LETTERS:
            self.dead_letters += lines
        elif queue == FINISHED_GAMES:
            self.finished_games += lines
        await super().publish(queue, lines)


class Stage:
    """Stands in for a `Stack` under a `Lobby`. `settings` are fields of `Settings`."""

    def __init__(self, redis_url, in_cluster=False, **settings):
        settings = Settings(**{**STEADY, **NO_LIMITS, "grace_seconds": NEVER, **settings})
        servers = connect(redis_url, Options(writes_when_full=True))
        self.store = Store(servers, f"stage-{secrets.token_hex(4)}")
        self.probe = Probe.at(redis_url, self.store.namespace, in_cluster)
        self.bus = WatchedBus()
        self.urls = []
        self.history = None
        if settings.database_url:
            settings = settings.model_copy(update={"namespace": self.store.namespace})
            url = settings.database_url.get_secret_value()
            # With a service's patience, a busy machine would pass for an outage of the database.
            self.history = open_history(url, settings, patience_seconds=60)
        rooms = load_rooms(None)
        self.context = Context(settings, rooms, self.store, self.bus, history=self.history)
        self._services = services_for(settings)
        self._running = []
        self.services = []

    async def __aenter__(self):
        await migrate_in_place(self.store)
        await check_store(self.store)
        await self.start(*self._services)
        return self

    async def __aexit__(self, *_):
        await self.stop(*self._services)
        await self.store.servers.close()
        if self.history:
            await self.history.database.close()

    def unused_room(self):
        return "10-20"

    async def start(self, *kinds, **changes):
        """One more of each kind, with `changes` to its context. New players use the new gateway."""
        for kind in kinds:
            service = service_class(kind)(replace(self.context, **changes))
            self.services.append(service)
            with patch("ddz_gateway.service.bind", self._bind):
                task = asyncio.create_task(service.run())
                self._running.append((kind, task))
                await asyncio.sleep(0)  # Its first step binds the port.
            await until(lambda service=service, task=task: service.ready or task.done())

    async def stop(self, *kinds):
        tasks = [task for kind, task in self._running if kind in kinds]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        for task in tasks:
            if not task.cancelled():
                task.result()

    def _bind(self, host, _port, setting):
        bound = bind(host, 0, setting)
        # Accepted sockets inherit it, so the kernel cannot hide a slow reader for megabytes.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        # uvloop sets this and asyncio does not. Without it, each reply waits 40 ms for an ACK.
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.urls.insert(0, f"http://127.0.0.1:{bound.getsockname()[1]}")
        return bound
