"""Whether a shard's players are being served, judged by the heartbeats through its queue."""

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.store import Shard


class ShardStatus(Reply):
    live_tables: int
    outage: bool


@lua_call
async def record(
    shard: Shard, *, sent_at: int, any_gateway_serves: bool, ailing_gateways: str, rest_ms: int
) -> None:
    """A heartbeat has got through. Unless it took too long, clocks may run for a while more."""


@lua_call
@not_durable
async def status(shard: Shard) -> ShardStatus: ...
