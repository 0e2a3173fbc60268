"""Finds the primary that holds a slot of a Redis Cluster."""

import asyncio
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions

from ddz_store.links.primary import FixedAddress, ListedReplicas, PrimaryLink

_ANSWER_SECONDS = 1
# Then the next node is asked as well. A lost machine can take several nodes with it.
_HEAD_START_SECONDS = 0.1
# Every slot's link asks at about the same time, and one answer serves them all.
_FRESH_SECONDS = 0.2


class Cluster:
    def __init__(self, url: str) -> None:
        self._url = urlsplit(url)
        self.names_in_url = [self._url.hostname or "localhost"]
        # By URL, the node that was named and those that it told of. The first is asked first.
        self._nodes = {url: PrimaryLink(FixedAddress(url))}
        self._named = url
        self._owners: list[tuple[range, str]] = []
        self._replicas: list[tuple[range, ListedReplicas]] = []
        self._read_at = float("-inf")
        self._reading = asyncio.Lock()

    async def owner_of(self, slot: int) -> str:
        async with self._reading:
            clock = asyncio.get_running_loop().time
            if clock() - self._read_at > _FRESH_SECONDS:
                await self._read_slots()
                self._read_at = clock()
        for slots, url in self._owners:
            if slot in slots:
                return url
        raise exceptions.ConnectionError(f"no node of the Cluster holds slot {slot}")

    def replicas_of(self, slot: int) -> ListedReplicas | None:
        return next((listed for slots, listed in self._replicas if slot in slots), None)

    async def close(self) -> None:
        for node in self._nodes.values():
            await node.reset()

    async def _read_slots(self) -> None:
        asking = [
            asyncio.create_task(self._ask(url, after=place * _HEAD_START_SECONDS))
            for place, url in enumerate(self._nodes)
        ]
        try:
            for answer in asyncio.as_completed(asking):
                url, ranges, nodes = await answer
                if isinstance(ranges, list) and ranges:
                    break
            else:
                raise exceptions.ConnectionError("no node of the Cluster answers")
        finally:
            for task in asking:
                task.cancel()
        self._replicas = _list_replicas(ranges, nodes) if isinstance(nodes, str) else []
        await self._learn(ranges, asked=url)

    async def _ask(self, url: str, after: float) -> tuple[str, Any, Any]:
        await asyncio.sleep(after)
        # In turn, so that no one node that is cut off or behind is believed for long.
        node = self._nodes[url] = self._nodes.pop(url)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                ranges, nodes = await node.send([("CLUSTER", "SLOTS"), ("CLUSTER", "NODES")])
        except (exceptions.RedisError, OSError):
            await node.reset()
            return url, None, None
        return url, ranges, nodes

    async def _learn(self, ranges: list[list[Any]], asked: str) -> None:
        self._owners = [
            (range(first, last + 1), self._url_of(primary, asked))
            for first, last, primary, *_ in ranges
        ]
        known = {self._url_of(node, asked) for _, _, *nodes in ranges for node in nodes}
        for url in sorted(known - self._nodes.keys()):
            self._nodes[url] = PrimaryLink(FixedAddress(url, self.names_in_url))
        for url in self._nodes.keys() - known - {self._named}:
            await self._nodes.pop(url).reset()

    def _url_of(self, node: list[Any], asked: str) -> str:
        # A node that does not know its own address gives none, and means the one that was asked.
        host, port = node[0] or urlsplit(asked).hostname, node[1]
        login, at, _ = self._url.netloc.rpartition("@")
        address = f"[{host}]:{port}" if ":" in str(host) else f"{host}:{port}"
        return self._url._replace(netloc=login + at + address).geturl()


def _list_replicas(ranges: list[list[Any]], nodes: str) -> list[tuple[range, ListedReplicas]]:
    """From CLUSTER NODES, because CLUSTER SLOTS leaves out a replica that is away."""
    promotable: Counter[str] = Counter()
    barred: Counter[str] = Counter()
    for _id, _address, flags, primary_id, *_ in map(str.split, nodes.splitlines()):
        if "nofailover" not in flags:
            promotable[primary_id] += 1
        elif not {"fail", "fail?"} & set(flags.split(",")):
            barred[primary_id] += 1
    return [
        (range(first, last + 1), ListedReplicas(promotable[primary_id], barred[primary_id]))
        for first, last, (_host, _port, primary_id, *_), *_ in ranges
    ]


class SlotOwner:
    def __init__(self, cluster: Cluster, slot: int) -> None:
        self._cluster = cluster
        self._slot = slot
        self.names_in_url = cluster.names_in_url

    @property
    def listed_replicas(self) -> ListedReplicas | None:
        return self._cluster.replicas_of(self._slot)

    async def locate(self, is_connected: bool) -> str:
        return await self._cluster.owner_of(self._slot)
