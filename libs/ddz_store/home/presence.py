"""Which gateways serve their players. Their sockets are in `sockets.py`."""

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.health import Tick
from ddz_store.home.support.notices import StoredNotice
from ddz_store.store import Store


class Lease(Reply):
    # How long ago the newest heartbeat that got through each work queue was sent.
    shard_heartbeat_ages_ms: list[int | None]
    matchmaking_heartbeat_age_ms: int | None
    # Players whose socket at this gateway may have been replaced, signed out or banned.
    voided: list[str]
    # Whether some gateway has been serving for long enough to send players to.
    some_gateway_is_steady: bool
    # It changes whenever Redis is found to have lost writes.
    rollback: str | None
    notice: StoredNotice
    # At rest, how long the next renewal may wait.
    rest_ms: int


class Survey(Reply):
    tick: Tick
    # At rest, how long the next heartbeat may wait.
    rest_ms: int
    shards_in_use: int
    any_serves: bool
    # The gateways that have a lease, but have not lately reached both Redis and the broker.
    ailing: list[str]
    # Those of them that have been so for a while, though another gateway served all along.
    cut_off: list[str]


@lua_call
async def renew_lease(store: Store, *, gateway: str, broker_silent_ms: int) -> Lease:
    """The lease runs from when the gateway last heard from the broker."""


@lua_call
async def survey(store: Store) -> Survey:
    """Reads home's clock as `tick` does, and says which gateways serve."""


@lua_call
@not_durable
async def sweep_dead_gateway(store: Store, most_sockets: int) -> str | None:
    """Takes off line the players who have not left one dead gateway, and returns that gateway."""
