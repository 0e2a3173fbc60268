"""One deployment's data in Redis: home, and its shards. No script touches two of them."""

from collections.abc import Sequence
from typing import Any, Self

from ddz_store.condition import Condition
from ddz_store.connection import Connection, Servers
from ddz_store.scripts import Script
from ddz_store.tags import HOME_TAG, shard_tag


class Slot:
    """Keys that are always on one primary, so that a script can change them together."""

    def __init__(self, servers: Servers, namespace: str, tag: str) -> None:
        self.servers = servers
        self.namespace = namespace
        self.tag = tag

    async def connection(self) -> Connection:
        return await self.servers.connection_to(self.tag)

    async def prefix(self) -> str:
        """Of every key. Outside a Cluster home has no tag, so accounts need no migration."""
        is_plain = self.tag == HOME_TAG and not await self.servers.is_cluster()
        return f"{self.namespace}:" if is_plain else f"{self.namespace}:{{{self.tag}}}:"

    async def condition(self) -> Condition:
        return await (await self.connection()).condition(await self.prefix())

    async def run(self, script: Script, arguments: Sequence[str | int], durable: bool) -> Any:
        return await (await self.connection()).run(script, await self.prefix(), arguments, durable)


class Shard(Slot):
    """Some of the live tables."""

    def __init__(self, servers: Servers, namespace: str, number: int) -> None:
        super().__init__(servers, namespace, shard_tag(number))
        self.number = number


class Store(Slot):
    """Home, which holds everything but the live tables; and the way to their shards."""

    def __init__(self, servers: Servers, namespace: str) -> None:
        super().__init__(servers, namespace, HOME_TAG)

    def shard(self, number: int) -> Shard:
        return Shard(self.servers, self.namespace, number)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.servers.close()
