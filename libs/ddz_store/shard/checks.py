"""What timers and operators ask of live tables. None of it changes a game."""

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.store import Shard


class Claim(Reply):
    tables: list[str]
    # For how long the first of them has been due.
    late_ms: int | None
    next_due_ms: int | None


class TableDetails(Reply):
    now: int
    outage: bool
    room: str | None
    state: str | None
    players: list[str]
    routes: list[str]
    due_in_ms: int | None
    events: list[str]
    # A newer release wrote it.
    is_newer: bool


@lua_call
@not_durable
async def claim_due(shard: Shard, most: int) -> Claim:
    """Each table falls due again soon, in case this timer dies before it has woken it."""


@lua_call
async def inspect_table(shard: Shard, id: str) -> TableDetails | None: ...
