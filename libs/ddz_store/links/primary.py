"""Carries commands to whichever Redis is the primary now."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

import hiredis
from redis import exceptions
from redis.asyncio import BlockingConnectionPool, ConnectionPool, SSLConnection
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from ddz_store.links.tls import TlsConnection

Command = tuple[str | int, ...]

_MAX_CONNECTIONS = 32
_CLOSE_SECONDS = 0.5
_CONNECTION_OPTIONS: dict[str, Any] = {
    # Callers bound each call. With timeouts of its own redis-py uses `asyncio.wait_for`, which on
    # Python 3.11 can swallow a cancellation, and the service would never stop.
    "socket_timeout": None,
    "socket_connect_timeout": None,
    # A script that timed out may have run, so only its caller can decide to try again.
    "retry": Retry(NoBackoff(), 0),
    "decode_responses": True,
    "encoding_errors": "replace",
    "protocol": 2,
}


class ListedReplicas(NamedTuple):
    """A primary's replicas as Sentinels or a Cluster know them."""

    # Those that are away included.
    promotable: int
    # Those that may never be promoted, and are not away.
    barred: int


class Locator(Protocol):
    @property
    def names_in_url(self) -> Sequence[str]:
        """The hosts that the operator named, which a certificate may be for."""

    @property
    def listed_replicas(self) -> ListedReplicas | None:
        """None where nobody keeps such a list."""

    async def locate(self, is_connected: bool) -> str:
        """The primary's plain URL. Raises `redis.ConnectionError` if it cannot be told."""


class FixedAddress:
    """One server, or an address that somebody else points at the primary."""

    listed_replicas = None

    def __init__(self, url: str, names_in_url: Sequence[str] = ()) -> None:
        self._url = url
        self.names_in_url = names_in_url

    async def locate(self, is_connected: bool) -> str:
        return self._url


class PrimaryLink:
    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._url: str | None = None
        self._pool: ConnectionPool | None = None
        # One is kept out of the pool, whose locks and counts cost as much as the rest of a call.
        self._spare: AbstractConnection | None = None
        # Each call under way, with the URL that it has gone to.
        self._calls: dict[asyncio.Timeout, str | None] = {}

    @property
    def address(self) -> str:
        """Of the primary that it last reached, with no password."""
        parts = urlsplit(self._url or "")
        return parts.netloc.rpartition("@")[2] or parts.path

    @property
    def listed_replicas(self) -> ListedReplicas | None:
        return self._locator.listed_replicas

    async def send(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip on one connection. A refusal is returned, as a `ResponseError`."""
        pool = self._pool or await self._open()
        async with asyncio.timeout(None) as call:
            self._calls[call] = self._url
            try:
                return await self._send(pool, commands)
            finally:
                del self._calls[call]

    async def _send(self, pool: ConnectionPool, commands: Sequence[Command]) -> list[Any]:
        spare, self._spare = self._spare, None
        connection = spare or await pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            if spare:
                await pool.ensure_connection(spare)
            # redis-py would check a batch's thousands of arguments one by one, in Python.
            packed = map(hiredis.pack_command, commands)  # type: ignore[arg-type]
            await connection.send_packed_command(b"".join(packed))
            replies = []
            for _ in commands:
                try:
                    replies.append(await connection.read_response())
                except exceptions.ResponseError as refusal:
                    replies.append(refusal.with_traceback(None))
            return replies
        finally:
            if pool is not self._pool:
                await connection.disconnect(nowait=True)
            if pool is self._pool and self._spare is None:
                self._spare = connection
            else:
                await pool.release(connection)

    async def reset(self) -> None:
        """Drop every connection, so that the next command finds the primary afresh."""
        pool, spare, self._pool, self._spare = self._pool, self._spare, None, None
        if pool:
            with suppress(exceptions.RedisError, OSError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    if spare:
                        await pool.release(spare)
                    await pool.disconnect(inuse_connections=False)

    async def follow_primary(self) -> None:
        """Move on if the primary has changed, though no failing command has revealed that."""
        # A primary that has been cut off may go on taking commands, or leave them hanging.
        if not (self._pool or self._calls):
            return
        with suppress(exceptions.RedisError):
            primary = await self._locator.locate(is_connected=True)
            # Closing their connections would not end the calls that are still connecting.
            for call, url in self._calls.items():
                if url != primary and not call.expired():
                    call.reschedule(asyncio.get_running_loop().time())
            if primary != self._url:
                await self.reset()

    def _make_pool(self, url: str) -> ConnectionPool:
        return make_pool(url, self._locator.names_in_url)

    async def _open(self) -> ConnectionPool:
        url = await self._locator.locate(is_connected=False)
        if self._pool is None:  # Unless another call has opened one meanwhile.
            self._url, self._pool = url, self._make_pool(url)
        return self._pool


class MemoryLink(PrimaryLink):
    """To an empty fakeredis, which runs the same Lua and saves nothing."""

    def __init__(self) -> None:
        from fakeredis import FakeAsyncRedis  # Slow to import, and no deployment needs it.

        super().__init__(FixedAddress("memory"))
        self._redis = FakeAsyncRedis(decode_responses=True, protocol=2, socket_timeout=None)

    def _make_pool(self, url: str) -> ConnectionPool:
        return self._redis.connection_pool


def make_pool(url: str, names_in_url: Sequence[str] = ()) -> ConnectionPool:
    pool = BlockingConnectionPool.from_url(
        url, max_connections=_MAX_CONNECTIONS, timeout=None, **_CONNECTION_OPTIONS
    )
    if pool.connection_class is SSLConnection:
        pool.connection_class = TlsConnection
        pool.connection_kwargs["names_in_url"] = names_in_url
    return pool


def accepts_url(url: str) -> bool:
    """Whether the client knows every option in it. Nothing is opened."""
    try:
        BlockingConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, ValueError, AttributeError, exceptions.RedisError):
        return False
    return True
