"""Runs scripts on a primary, waits for its replicas, and tells an outage from an error."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from redis import exceptions

from ddz_protocol.internal.errors import Unavailable
from ddz_store.condition import Condition, Inspector, Replicas
from ddz_store.links import sentinels
from ddz_store.links.cluster import Cluster, SlotOwner
from ddz_store.links.primary import Command, FixedAddress, MemoryLink, PrimaryLink
from ddz_store.scripts import STAND_ASIDE, Script
from ddz_store.tags import slot_of

_TIMEOUT_SECONDS = 4
_REPLICA_WAIT_MS = 1_000
# A process's count of its own writes outlives it by about this long.
_FENCE_SECONDS = 86_400
_CONDITION_SECONDS = 1
# A full Redis lets a script finish once it has made a write, and this one changes nothing.
_EVEN_IF_FULL = "redis.call('PERSIST', KEYS[1]) "
_FENCE_EVEN_IF_FULL = (
    f"{_EVEN_IF_FULL} local count = redis.call('INCR', KEYS[1]) "
    f"redis.call('EXPIRE', KEYS[1], {_FENCE_SECONDS}) return count"
)
_LINK_FAILURES = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.InvalidResponse,
    OSError,
)
_OUTAGE_REFUSALS = (
    exceptions.ReadOnlyError,
    exceptions.MovedError,
    exceptions.AskError,
    exceptions.TryAgainError,
    exceptions.ClusterDownError,
)
# Outages that redis-py has no class for, or that a script passes on as text. See `dispatch.lua`.
_OUTAGE_WORDS = (
    "MISCONF",
    "BUSY ",
    "READONLY",
    "NOREPLICAS",
    "MASTERDOWN",
    "UNBLOCKED",
    "non local key",
)

# Where a caller has put a list here, each call adds when it began and ended, in Unix seconds.
round_trips: ContextVar[list[tuple[float, float]] | None] = ContextVar("round_trips", default=None)


class Full(Unavailable):
    """Redis has reached its `maxmemory`."""


class ToldToStandAside(Unavailable):
    """A later release is migrating the data, or has done so."""


@dataclass(frozen=True)
class Options:
    replicas: Replicas = "auto"
    # For services, so that games end and are paid. They start nothing new in a full Redis.
    writes_when_full: bool = False
    on_outage: Callable[[Exception], None] = lambda _: None


class Connection:
    def __init__(self, link: PrimaryLink, options: Options, servers: "Servers") -> None:
        self.link = link
        self.inspector = Inspector(link, self._send_for_inspector, options.replicas)
        self._options = options
        self._condition: Condition | None = None
        self._inspected_at = 0.0
        self._servers = servers
        self._fence = f"fence:{token_hex(8)}"
        self._fences_acknowledged = 0
        self._fenced_at = 0.0

    async def run(
        self, script: Script, prefix: str, arguments: Sequence[str | int], durable: bool
    ) -> Any:
        """Raises `Unavailable` in an outage, in which case the script may or may not have run.

        A durable call returns only once the replicas hold all that the script wrote or read.
        """
        # The prefix is declared as the script's one key. No key has that name, so while its slot is
        # being moved a Cluster refuses the whole script, where it would otherwise fail half-way.
        send = self._send_durably if durable else self._send_alone
        # Only a durable call needs a fresh count of replicas. If an older look at the memory is
        # wrong, Redis refuses the call, and the next one looks again.
        condition = self._condition if self._condition and not durable else None
        condition = condition or await self.condition(prefix)
        if condition.is_nearly_full and self._options.writes_when_full:
            return await send(
                ("EVAL", _EVEN_IF_FULL + script.source, 1, prefix, *arguments), prefix
            )
        try:
            return await send(("EVALSHA", script.sha, 1, prefix, *arguments), prefix)
        except exceptions.NoScriptError:
            return await send(("EVAL", script.source, 1, prefix, *arguments), prefix)

    async def condition(self, prefix: str) -> Condition:
        """As the primary was within the last second, and since the last outage."""
        now = asyncio.get_running_loop().time()
        if self._condition is None or now - self._inspected_at > _CONDITION_SECONDS:
            self._inspected_at = now  # Other calls go by the last one meanwhile.
            self._condition = await self.inspector.inspect(prefix)
        return self._condition

    async def read_and_run(
        self, reads: Sequence[Command], script: Script, prefix: str
    ) -> tuple[list[Any], Any]:
        """In one round trip, and not durably. A key of the wrong type is read as its refusal."""
        *found, reply = await self._send([*reads, ("EVALSHA", script.sha, 1, prefix)])
        for one in found:
            if not isinstance(one, list) and "WRONGTYPE" not in str(one):
                await self._checked(one)
        if isinstance(reply, exceptions.NoScriptError):
            return found, await self.ask("EVAL", script.source, 1, prefix)
        return found, await self._checked(reply)

    async def ask(self, *command: str | int) -> Any:
        return await self._checked((await self._send([command]))[0])

    async def ask_all(self, commands: Sequence[Command]) -> list[Any]:
        return [await self._checked(reply) for reply in await self._send(commands)]

    async def _send_alone(self, command: Command, _prefix: str) -> Any:
        return await self.ask(*command)

    async def _send_durably(self, command: Command, prefix: str) -> Any:
        # WAIT covers only its own connection's writes, so after a script that changed nothing it
        # would say yes at once. The fence is a write that is always made. As a count, it also
        # shows whether Redis still has the last one.
        condition = await self.condition(prefix)
        now = asyncio.get_running_loop().time()
        if now - self._fenced_at > _FENCE_SECONDS / 2:
            self._fences_acknowledged = 0  # It may have expired.
        fence, acknowledged = prefix + self._fence, self._fences_acknowledged
        commands: list[Command] = [command, ("INCR", fence)]
        if condition.is_nearly_full:
            commands[1] = ("EVAL", _FENCE_EVEN_IF_FULL, 1, fence)
        elif not acknowledged or now // 3600 > self._fenced_at // 3600:  # Once an hour.
            commands.append(("EXPIRE", fence, _FENCE_SECONDS))
        # A service accepts a Redis that refuses WAIT only under DDZ_REDIS_MAY_LOSE_DATA.
        cannot_wait = self._options.replicas == "auto" and not condition.allows_wait
        if needed := 0 if cannot_wait else condition.replicas_needed:
            commands.append(("WAIT", needed, _REPLICA_WAIT_MS))
        reply, count, *others = await self._send(commands)
        if isinstance(count, int) and count <= acknowledged:
            self._fences_acknowledged = 0
            self._servers.lost_writes.set()
        await self._checked(reply)
        await self._checked(count)
        if needed and (holding := await self._checked(others[-1])) < needed:
            message = (
                f"{holding} of the {needed} replicas that must hold each write answered; bring "
                "one back or, if they are gone for good, set DDZ_REDIS_REPLICAS=0"
            )
            raise await self._outage(TimeoutError(message))
        self._fences_acknowledged = max(self._fences_acknowledged, count)
        self._fenced_at = now
        return reply

    async def _send(self, commands: Sequence[Command]) -> list[Any]:
        began = time.time()
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return await self.link.send(commands)
        except _LINK_FAILURES as error:
            raise await self._outage(error) from error
        finally:
            if (noted := round_trips.get()) is not None:
                noted.append((began, time.time()))

    async def _checked(self, reply: Any) -> Any:
        if not isinstance(reply, exceptions.ResponseError):
            return reply
        if isinstance(reply, exceptions.OutOfMemoryError) or "OOM " in str(reply):
            self._condition = None
            full = Full("Redis is full; raise its maxmemory, or lower DDZ_KEEP_GAMES_COUNT")
            self._options.on_outage(full)
            raise full from reply
        if STAND_ASIDE in str(reply):
            self._servers.told_to_stand_aside.set()
            raise ToldToStandAside(
                "a later ddz has asked this one to stand aside for a migration; upgrade ddz or, if "
                "that migration was given up, run this release's `ddz migrate`"
            )
        if _is_outage(reply):
            raise await self._outage(reply) from reply
        raise reply

    async def _send_for_inspector(self, commands: Sequence[Command]) -> list[Any]:
        """A command that is merely forbidden gives its refusal as its reply."""
        replies = await self._send(commands)
        for reply in filter(_is_outage, replies):
            raise await self._outage(reply) from reply
        return replies

    async def _outage(self, error: Exception) -> Unavailable:
        self._options.on_outage(error)
        self._condition = None
        # A demoted primary keeps its connections open, so none of them can be trusted.
        await self.link.reset()
        return Unavailable(str(error) or type(error).__name__)


def _is_outage(reply: Any) -> bool:
    return isinstance(reply, exceptions.ResponseError) and (
        isinstance(reply, _OUTAGE_REFUSALS) or any(word in str(reply) for word in _OUTAGE_WORDS)
    )


class Servers:
    """One Redis primary, or a Cluster of them. Which it is, the first call finds out."""

    def __init__(self, link: PrimaryLink, options: Options, cluster: Cluster | None = None) -> None:
        # Set when Redis turns out to have lost a write that it had acknowledged to this process.
        self.lost_writes = asyncio.Event()
        self.told_to_stand_aside = asyncio.Event()
        self._options = options
        self.named = self._connect(link)
        self._cluster = cluster
        self._is_cluster = None if cluster else False
        # By hash tag. Each has a fence of its own, even where they share a link.
        self._connections: dict[str, Connection] = {}

    @property
    def has_fixed_address(self) -> bool:
        """Known to have neither Sentinels nor a Cluster, which could name another primary."""
        return self._cluster is not None and self._is_cluster is False

    async def is_cluster(self) -> bool:
        if self._is_cluster is None:
            try:
                await self.named.ask("CLUSTER", "SLOTS")
                self._is_cluster = True
            except exceptions.ResponseError:
                self._is_cluster = False
        return self._is_cluster

    async def connection_to(self, tag: str) -> Connection:
        if tag not in self._connections:
            self._connections.setdefault(tag, self._connect(await self._link_to(tag)))
        return self._connections[tag]

    async def follow_primaries(self) -> None:
        for link in self._links():
            await link.follow_primary()

    async def close(self) -> None:
        for link in self._links():
            await link.reset()
        if self._cluster:
            await self._cluster.close()

    def _connect(self, link: PrimaryLink) -> Connection:
        return Connection(link, self._options, self)

    async def _link_to(self, tag: str) -> PrimaryLink:
        if self._cluster and await self.is_cluster():
            return PrimaryLink(SlotOwner(self._cluster, slot_of(tag)))
        return self.named.link

    def _links(self) -> list[PrimaryLink]:
        return list({one.link: None for one in (self.named, *self._connections.values())})


def connect(url: str, options: Options | None = None) -> Servers:
    """Nothing is opened until the first call."""
    options = options or Options()
    if url.lower().startswith(sentinels.SCHEMES):
        return Servers(PrimaryLink(sentinels.Sentinels(url)), options)
    return Servers(PrimaryLink(FixedAddress(url)), options, Cluster(url))


def in_memory() -> Servers:
    return Servers(MemoryLink(), Options(replicas=0))
