"""What home knows of the shards: how many are in use, and which of them keep up."""

from ddz_store.calls import lua_call, not_durable
from ddz_store.store import Store


@lua_call
@not_durable
async def count_in_use(store: Store) -> int: ...


@lua_call
@not_durable
async def may_open_tables(store: Store) -> bool: ...


@lua_call
async def record_heartbeat(
    store: Store, *, queue: str | int, sent_at: int, shards_wanted: int | None = None
) -> None:
    """One has got through "matchmaking", or the queue of the shard of this number.

    New tables open on `shards_wanted` shards. One beyond them stays in use for its games.
    It is durable, because its fence is how a worker with no work finds that writes were lost.
    """
