"""A gateway's one call to a shard: how far tables are, what it has missed, and watchers' places."""

from collections.abc import Sequence

from msgspec import Struct

from ddz_store.calls import Failed, Reply, lua_batch
from ddz_store.store import Shard


class Query(Struct, kw_only=True):
    id: str
    # The events after this one are wanted; None for none.
    after_seq: int | None = None
    with_state: bool = False
    # Only where the gateway has watchers at this table, or had at its last query.
    gateway: str | None = None
    # Watchers who have a place, which they keep; and those who ask for one.
    present: int = 0
    asking: int = 0
    # Places at all gateways together.
    most: int = 0


class Reading(Reply):
    now: int
    seq: int
    # As many as are kept of the events that were wanted, up to `seq`.
    events: list[str]
    # How many watch at all gateways, with those who were admitted just now.
    watchers: int
    admitted: int
    # The rest come only `with_state`. If the table is settled, so does its `finished`.
    state: str | None
    room: str | None
    players: list[str]
    settled: bool
    schema: int | None
    # By seat, to each player's next secret as it was when they sat down.
    commitments: list[str]

    @property
    def shown_seq(self) -> int:
        """A settled table is shown just before its `finished`, so that the event can follow."""
        return self.seq - self.settled


@lua_batch
async def read(shard: Shard, rows: Sequence[Query]) -> list[Reading | Failed | None]:
    """None for a table that is missing. A table's version stays as it is."""
