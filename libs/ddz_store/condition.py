"""What a primary says of itself: its memory, its replicas, and whether its log holds each write.

Hosted servers often forbid CONFIG, and some forbid INFO, so each fact has a second source.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ddz_store.links.primary import Command, ListedReplicas, PrimaryLink

# DDZ_REDIS_REPLICAS
Replicas = int | Literal["auto"]
Send = Callable[[Sequence[Command]], Awaitable[list[Any]]]

# Shares of the memory limit. Records are trimmed first, so that they alone never stop sign-ups.
TRIMS_FROM = 0.85
NEARLY_FULL_FROM = 0.9

# A replica reports every second, and a silent one counts as online for a minute.
_MOST_LAG_SECONDS = 3
# Like the fences, these describe the servers, and are no part of ddz's data.
_MARK_KEY, _PROBE_KEY = "fence:replicas", "fence:probe"


@dataclass(frozen=True)
class Condition:
    # How many replicas must hold a write before anybody hears of it.
    replicas_needed: int
    replicas_in_step: int | None
    allows_wait: bool
    used_memory: int
    # Its `maxmemory`, or 0 where it has none.
    max_memory: int
    # The share in use of that limit, or else of half its machine's memory.
    fullness: float

    @property
    def is_nearly_full(self) -> bool:
        return self.fullness >= NEARLY_FULL_FROM

    @property
    def is_full(self) -> bool:
        return 0 < self.max_memory <= self.used_memory


class _Mark(NamedTuple):
    """How many replicas a primary last had. It is stored, so that a restart forgets nothing."""

    replicas: int
    # Redis's id of the primary's stream of writes.
    stream: str


class Inspector:
    def __init__(self, link: PrimaryLink, send: Send, replicas: Replicas) -> None:
        self._link = link
        self._send = send
        self._replicas = replicas
        self._mark: _Mark | None = None

    async def inspect(self, prefix: str) -> Condition:
        asked = [("INFO", "memory"), ("INFO", "replication")]
        acknowledging, stored_mark, *replies = await self._send(
            [("WAIT", 0, 1), ("GET", prefix + _MARK_KEY), *asked]
        )
        info = _read_info(replies)
        allows_wait = isinstance(acknowledging, int)
        lags = _lags_of_replicas(info)
        online = len(lags) if info or not allows_wait else acknowledging
        needed = await self._count_needed(prefix, stored_mark, online, info)
        used = int(info.get("used_memory", 0)) - int(info.get("mem_not_counted_for_evict", 0))
        max_memory = int(info.get("maxmemory", 0))
        # Rewriting its log can double its memory for a while.
        limit = max_memory or int(info.get("total_system_memory", 0)) // 2
        return Condition(
            replicas_needed=needed,
            replicas_in_step=sum(lag <= _MOST_LAG_SECONDS for lag in lags) if info else None,
            allows_wait=allows_wait,
            used_memory=used,
            max_memory=max_memory,
            fullness=used / limit if limit else 0,
        )

    async def read_settings(self) -> tuple[str | None, bool | None]:
        """Its eviction policy, and whether it logs each write. None is what it will not say."""
        names = ("maxmemory-policy", "appendonly", "appendfsync")
        asked = [("CONFIG", "GET", name) for name in names]
        replies = await self._send([("INFO", "memory"), ("INFO", "persistence"), *asked])
        info = _read_info(replies)
        config = dict(one for one in replies if isinstance(one, list) and one)
        policy = info.get("maxmemory_policy") or config.get("maxmemory-policy")
        if info.get("aof_enabled") == "0" or config.get("appendonly") == "no":
            return policy, False
        return policy, config["appendfsync"] == "always" if "appendfsync" in config else None

    async def probe_log(self, prefix: str) -> bool | None:
        """Whether a write is on disk once it is answered. Redis says so from 7.2 on."""
        # Twice, because a Redis that syncs once a second may happen to do so after the first.
        for _ in range(2):
            await self._send([("SET", prefix + _PROBE_KEY, "", "EX", 60)])
        [synced] = await self._send([("WAITAOF", 0, 0, 1)])
        return bool(synced[0]) if isinstance(synced, list) else None

    async def _count_needed(
        self, prefix: str, stored: Any, online: int, info: dict[str, str]
    ) -> int:
        if info.get("role") == "slave":
            return 0 if self._replicas == "auto" else self._replicas  # It refuses writes anyway.
        key, mark = prefix + _MARK_KEY, _read_mark(stored)
        if self._replicas != "auto":
            if mark and not (self._replicas or online):
                await self._send([("DEL", key)])  # The operator says that they are gone for good.
            return self._replicas
        listed = self._link.listed_replicas
        had = online or _count_absent(mark or self._mark, info, listed)
        if had or mark or self._mark:
            self._mark = _Mark(had, info.get("master_replid", ""))
            if self._mark != mark:
                await self._send([("SET", key, f"{had} {self._mark.stream}")])
        if listed is None:
            return min(had, 1)
        # WAIT counts any replica, so one more than all that are barred must answer.
        return listed.barred + 1 if online > listed.barred or (had and listed.promotable) else 0


def _read_info(replies: list[Any]) -> dict[str, str]:
    lines = [line for one in replies if isinstance(one, str) for line in one.splitlines()]
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _read_mark(stored: Any) -> _Mark | None:
    count, _, stream = stored.partition(" ") if isinstance(stored, str) else ("", "", "")
    return _Mark(int(count), stream) if count.isdecimal() else None


def _count_absent(mark: _Mark | None, info: dict[str, str], listed: ListedReplicas | None) -> int:
    """How many replicas are away that could still be promoted."""
    if mark is None:
        return listed.promotable if listed else 0
    # After a failover, this primary is itself one of the replicas that were counted.
    was_promoted = mark.stream == info.get("master_replid2")
    return max(0, mark.replicas - was_promoted)


def _lags_of_replicas(info: dict[str, str]) -> list[int]:
    """In seconds, for each replica that has had its first copy."""
    replicas = [
        dict(field.partition("=")[::2] for field in value.split(","))
        for name, value in info.items()
        if name.removeprefix("slave").isdigit()
    ]
    return [
        int(replica.get("lag", 0))
        for replica in replicas
        # A tool that takes a snapshot is listed too, with its address but no port.
        if replica.get("state") == "online"
        and (replica.get("port") != "0" or replica.get("ip") == "0.0.0.0")
    ]
