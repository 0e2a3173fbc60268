"""Reaches PostgreSQL or SQLite, and turns whatever keeps either from working into `Unavailable`."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet
from zlib import crc32

import psycopg
from sqlalchemy import URL, AsyncAdaptedQueuePool, event, exc, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from ddz_history import postgres
from ddz_history.postgres import CONNECT_SECONDS
from ddz_history.schema import progress
from ddz_protocol.internal.errors import Busy, Unavailable

T = TypeVar("T")
Query = Callable[[AsyncConnection], Awaitable[T]]

_SQLITE = "sqlite:///"
_CONNECTIONS = 4
_PROBE_SECONDS = 0.25
_WRITE_SECONDS = 30
# A writer that freezes keeps the others waiting for this long.
_IDLE_WRITER_SECONDS = 10
_FAILURES = (exc.DBAPIError, exc.TimeoutError, psycopg.Error, OSError)


class Database:
    """Nothing is opened until the first call. On PostgreSQL, the namespace names the schema."""

    def __init__(
        self, url: str, namespace: str, on_outage: Callable[[Exception], None] = lambda _: None
    ) -> None:
        self._url = url
        self._on_outage = on_outage
        self._connections: WeakSet[postgres.Connection] = WeakSet()
        self._queries: set[asyncio.Task[Any]] = set()
        self._probe: asyncio.Task[None] | None = None
        self.schema = None if url.startswith(_SQLITE) else namespace
        # In memory, each connection would have a database of its own.
        self._pool_size = 1 if url == f"{_SQLITE}:memory:" else _CONNECTIONS
        self._free_connections = asyncio.Semaphore(self._pool_size)
        engine = self._postgres_engine() if self.schema else self._sqlite_engine()
        self._engine = engine.execution_options(schema_translate_map={None: self.schema})

    async def read(self, query: Query[T], patience_seconds: float) -> T:
        """After one failure, every read fails at once until the database answers again.

        It may first wait as long for a connection. That is no failure, and ends in `Busy`.
        """
        try:
            async with asyncio.timeout(patience_seconds):
                await self._free_connections.acquire()
        except TimeoutError:
            raise Busy("too many reads wait for the database") from None
        try:
            if self._probe and not self._probe.done():
                raise Unavailable("the database is away")
            return await self._read(query, patience_seconds)
        except Unavailable:
            if not self._probe or self._probe.done():
                self._probe = asyncio.create_task(self._wait_until_back())
            raise
        finally:
            self._free_connections.release()

    @asynccontextmanager
    async def writing(
        self, patience_seconds: float | None = _WRITE_SECONDS
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction during which nobody else writes. If it fails, it may yet have committed."""
        clock = asyncio.get_running_loop()
        watchdog = patience_seconds and clock.call_later(patience_seconds, self._drop_connections)
        try:
            with self._as_outage():
                async with self._engine.connect() as connection:
                    await self._begin_alone(connection)
                    yield connection
                    await connection.commit()
        finally:
            if watchdog:
                watchdog.cancel()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that sees the database as it was at its first query, while others write."""
        with self._as_outage():
            async with self._engine.connect() as connection:
                if self.schema is None:
                    await connection.exec_driver_sql("BEGIN")
                else:
                    await connection.execution_options(isolation_level="REPEATABLE READ")
                yield connection

    async def close(self) -> None:
        tasks = [*self._queries, *([self._probe] if self._probe else [])]
        self._drop_connections()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._engine.dispose()

    async def _read(self, query: Query[T], patience_seconds: float) -> T:
        async def run() -> T:
            async with self._engine.connect() as connection:
                return await query(connection)

        # Left to end by itself, since cancelling costs an in-memory database its only connection.
        running = asyncio.create_task(run())
        self._queries.add(running)
        running.add_done_callback(self._forget_query)
        await asyncio.wait([running], timeout=patience_seconds)
        with self._as_outage():
            if not running.done():
                self._drop_connections()
                raise TimeoutError(f"no answer in {patience_seconds:g} s")
            return running.result()

    def _forget_query(self, task: asyncio.Task[Any]) -> None:
        self._queries.discard(task)
        if not task.cancelled():
            task.exception()  # Otherwise asyncio would log the error of an abandoned query.

    async def _wait_until_back(self) -> None:
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            with suppress(Unavailable):
                await self._read(lambda sql: sql.execute(select(progress)), 2 * CONNECT_SECONDS)
                return

    async def _begin_alone(self, connection: AsyncConnection) -> None:
        if self.schema is None:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            return
        # At a stricter level, it would not see what the lock's last holder wrote.
        await connection.execution_options(isolation_level="READ COMMITTED")
        await connection.exec_driver_sql(
            f"SELECT pg_advisory_xact_lock({crc32(f'ddz {self.schema}'.encode())}), "
            f"set_config('idle_in_transaction_session_timeout', '{_IDLE_WRITER_SECONDS}s', true)"
        )

    @contextmanager
    def _as_outage(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as failure:
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from failure  # Cancelling it broke the connection.
            error = getattr(failure, "orig", None) or failure
            if self.schema is None:  # SQLite's own errors name no file.
                error = OSError(f"{self._url.removeprefix(_SQLITE)}: {error}")
            self._on_outage(error)
            raise Unavailable(str(error) or type(error).__name__) from failure

    def _drop_connections(self) -> None:
        """This ends every call that waits on a silent server."""
        for connection in list(self._connections):
            connection.hang_up()

    def _postgres_engine(self) -> AsyncEngine:
        async def connect() -> postgres.Connection:
            connection = await postgres.connect(self._url)
            self._connections.add(connection)
            return connection

        engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=connect,
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
            pool_size=self._pool_size,
            max_overflow=0,
            pool_timeout=CONNECT_SECONDS,
            pool_pre_ping=True,
        )
        event.listen(engine.sync_engine, "handle_error", _reconnect_if_read_only)
        return engine

    def _sqlite_engine(self) -> AsyncEngine:
        path = self._url.removeprefix(_SQLITE)
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=path),
            connect_args={"isolation_level": None, "timeout": CONNECT_SECONDS},
            poolclass=AsyncAdaptedQueuePool,
            pool_size=self._pool_size,
            max_overflow=0,
            pool_timeout=CONNECT_SECONDS,
        )

        def make_folder(*_: object) -> None:
            Path(path).parent.mkdir(parents=True, exist_ok=True)

        event.listen(engine.sync_engine, "do_connect", make_folder)
        event.listen(engine.sync_engine, "connect", _let_readers_pass_the_writer)
        return engine


def _reconnect_if_read_only(failure: ExceptionContext) -> None:
    """A connection stays read-only after a failover, when a new one would reach the new primary."""
    if isinstance(failure.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        failure.is_disconnect = True


def _let_readers_pass_the_writer(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    try:
        cursor.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # SQLite waits for no lock here. The lock's holder sets the mode, for the whole file.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    # Redis lets go of a game once it is committed here, so that must outlast a power cut.
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.close()
