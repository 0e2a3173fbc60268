"""What home knows of the shards: how many are in use, and which of them keep up."""

from ddz_store.calls import lua_call, not_durable
from ddz_store.store import Store


@lua_call
@not_durable
async def want(store: Store, count: int) -> None:
    """New tables open on this many. A shard beyond them stays in use for the games that it has."""


@lua_call
@not_durable
async def count_in_use(store: Store) -> int: ...


@lua_call
@not_durable
async def may_open_tables(store: Store) -> bool: ...


@lua_call
async def record_heartbeat(store: Store, *, queue: str | int, sent_at: int) -> None:
    """One has got through "matchmaking", or the queue of the shard of this number."""
