"""Whether Redis could lose data or is running out of memory, in words for the operator."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from ddz_protocol.internal.errors import Unavailable
from ddz_store.links.primary import MemoryLink
from ddz_store.store import Slot, Store

_OR_ACCEPT = "; to accept the risk, set DDZ_REDIS_MAY_LOSE_DATA=true"


class Safety(NamedTuple):
    # How Redis could lose data. Each is one line that ends with what to do.
    risks: list[str]
    # What Redis will not say, and so is taken on trust.
    unknowns: list[str]


async def assess(store: Store, shards: int) -> Safety:
    """Of home's primary and those of the first `shards` shards. One that is away is left out."""
    found = [await _assess_primary(store)]
    if await store.servers.is_cluster():
        found += await asyncio.gather(*(_assess_shard(store.shard(n)) for n in range(shards)))
    return Safety(
        list(dict.fromkeys(risk for one in found for risk in one.risks)),
        list(dict.fromkeys(unknown for one in found for unknown in one.unknowns)),
    )


async def list_risks(store: Store, shards: int) -> list[str]:
    return (await assess(store, shards)).risks


async def describe_fullness(slot: Slot) -> str | None:
    """None while its primary has room."""
    condition = await slot.condition()
    if not condition.is_nearly_full:
        return None
    state, refused = ("full", "new games") if condition.is_full else ("nearly full", "practice")
    address = (await slot.connection()).link.address
    return (
        f"Redis at {address} is {state}, so sign-ups and {refused} are refused; "
        "raise its maxmemory, or lower DDZ_KEEP_GAMES_COUNT or DDZ_KEEP_GUESTS_DAYS"
    )


async def _assess_shard(shard: Slot) -> Safety:
    with suppress(Unavailable):
        return await _assess_primary(shard)
    return Safety([], [])


async def _assess_primary(slot: Slot) -> Safety:
    condition, connection = await slot.condition(), await slot.connection()
    if isinstance(connection.link, MemoryLink):
        return Safety([], [])  # `ddz up --embedded` says for itself that it saves nothing.
    problems, remedies, unknowns = [], [], []
    eviction_policy, logs_each_write = await connection.inspector.read_settings()
    if eviction_policy is None:
        unknowns.append("maxmemory-policy noeviction")
    elif eviction_policy != "noeviction":
        problems.append(f"deletes keys when it is full ({eviction_policy})")
        remedies.append("set maxmemory-policy noeviction")
    if condition.replicas_needed and not condition.allows_wait:
        problems.append("has a replica but refuses WAIT, so a failover would undo answered moves")
        remedies.append("allow WAIT")
    if not (condition.replicas_needed and condition.allows_wait):
        if logs_each_write is None:
            logs_each_write = await connection.inspector.probe_log(await slot.prefix())
        if logs_each_write is None:
            unknowns.append("appendonly yes and appendfsync always")
        elif not logs_each_write:
            problems.append("would be set back by a crash: no log or replica holds each write")
            remedies.append(
                "set appendonly yes and appendfsync always "
                "(or give it a replica, with DDZ_REDIS_REPLICAS=auto)"
            )
    name = f"Redis at {connection.link.address}"
    risk = f"{name} {', and '.join(problems)}; {', and '.join(remedies)}{_OR_ACCEPT}"
    return Safety(
        [risk] if problems else [],
        [f"{name} hides its settings; make sure that it has {one}" for one in unknowns],
    )
