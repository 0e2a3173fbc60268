"""Runs services in this process, from the first connection to the signal that stops them."""

import asyncio
import os
import resource
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvloop

from ddz_runtime.errors import StartupError
from ddz_runtime.http.listener import Listener, bind
from ddz_runtime.http.ops import ops_app
from ddz_runtime.process.gc_schedule import collect_garbage_in_steps
from ddz_runtime.process.logs import log, log_loop_error
from ddz_runtime.process.pulse import send_pulses
from ddz_runtime.process.redis_guard import RedisGuard
from ddz_runtime.process.service import Context, Service
from ddz_runtime.process.storage import FormatWait, check_store, watch_store
from ddz_store.health import can_write

_READY_POLL_SECONDS = 0.05
_MIGRATION_POLL_SECONDS = 0.5
_STOP_SECONDS = 10


class Host:
    def __init__(self, context: Context, kinds: Sequence[type[Service]]) -> None:
        self._context = context
        self._kinds = kinds
        self._services = [kind(context) for kind in kinds]
        self._guard = RedisGuard(context.store, context.settings)
        self._started = self._has_been_ready = False
        # Why it does no work until the stored data has been migrated, or empty.
        self._waiting_because = ""

    def run_until_signal(self, on_ready: Callable[[], None] = lambda: None) -> None:
        # A container often starts with room for 1,024 files, and the right to far more.
        with suppress(ValueError, OSError):
            most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        with suppress(asyncio.CancelledError):
            uvloop.run(self._run_until_signal(on_ready))

    async def is_ready(self) -> bool:
        return (
            self._started
            and not self._guard.risk
            and self._context.bus.ready
            and all(service.ready for service in self._services)
            and await can_write(self._context.store)
        )

    def wants_traffic(self) -> bool:
        """An outage that hits all copies alike must not leave a load balancer with none."""
        return self._has_been_ready and not any(service.is_cut_off for service in self._services)

    async def run(self, on_ready: Callable[[], None] = lambda: None) -> None:
        settings = self._context.settings
        ops_socket = bind(settings.ops_host, settings.ops_port, "DDZ_OPS")
        log.info("starting", ops_port=ops_socket.getsockname()[1])
        try:
            async with asyncio.TaskGroup() as tasks:
                ops = ops_app(self.is_ready, self.wants_traffic, self._why_not_ready)
                tasks.create_task(Listener(ops, ops_socket).listen())
                await self._wait_for_migration()
                await self._guard.refuse_unsafe_redis()
                tasks.create_task(self._guard.watch())
                tasks.create_task(watch_store(self._context.store))
                while True:
                    working = tasks.create_task(self._work(on_ready))
                    await self._context.store.servers.told_to_stand_aside.wait()
                    self._started = self._has_been_ready = False
                    working.cancel()
                    await asyncio.wait([working])
                    await self._wait_for_migration()
                    self._services = [kind(self._context) for kind in self._kinds]
        except* StartupError as refused:
            raise refused.exceptions[0] from None
        finally:
            await self._context.store.servers.close()
            if self._context.history:
                await self._context.history.database.close()

    def _why_not_ready(self) -> str:
        return self._waiting_because or self._guard.risk

    async def _wait_for_migration(self) -> None:
        """A process that waits, and says why, starts sooner than one that keeps being restarted."""
        store = self._context.store
        while True:
            store.servers.told_to_stand_aside.clear()
            try:
                await check_store(store, self._context.settings.redis_replicas)
            except FormatWait as reason:
                if str(reason) != self._waiting_because:
                    log.warning("doing no work for now", reason=str(reason))
                self._waiting_because = str(reason)
                await asyncio.sleep(_MIGRATION_POLL_SECONDS)
            else:
                self._waiting_because = ""
                return

    async def _work(self, on_ready: Callable[[], None]) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._context.bus.run())
                for service in self._services:
                    tasks.create_task(service.run())
                tasks.create_task(send_pulses(self._context, self._services))
                self._started = True
                while not await self.is_ready():  # noqa: ASYNC110 (readiness has no event)
                    await asyncio.sleep(_READY_POLL_SECONDS)
                self._has_been_ready = True
                log.info("ready")
                on_ready()
        except* StartupError as refused:
            raise refused.exceptions[0] from None

    async def _run_until_signal(self, on_ready: Callable[[], None]) -> None:
        asyncio.get_running_loop().set_exception_handler(log_loop_error)
        running = asyncio.create_task(self.run(on_ready))

        def stop() -> None:
            # A second signal must not cut short the closing of sockets.
            if not running.cancelling():
                log.info("stopping")
                running.cancel()
                # Should a library hang, ending as a crash would loses nothing.
                asyncio.get_running_loop().call_later(_STOP_SECONDS, os._exit, 1)

        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, stop)
        collecting = asyncio.create_task(collect_garbage_in_steps())
        try:
            await running
        finally:
            collecting.cancel()
