"""A daily deal is begun with its table, and after its end is either scored or given back."""

from collections.abc import Sequence

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store


class EndedDeal(Reply):
    table: str
    seat: int
    # None if it has been lost.
    record: str | None


@lua_call
@not_durable
async def claim_unscored(store: Store, most: int) -> list[str]:
    """The tables of deals that have ended. Each is claimed again later, until it is scored."""


@lua_batch
@not_durable
async def read_ended(store: Store, ids: Sequence[str]) -> list[EndedDeal | Failed | None]:
    """None for a deal that has been scored or given back."""


@lua_batch
@not_durable
async def give_back(store: Store, ids: Sequence[str]) -> list[Failed | None]:
    """The deal is forgotten, so that its player gets another in its place."""
