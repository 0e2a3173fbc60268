"""What matchmaking loads to move a tournament on, and the steps that need no decision."""

from collections.abc import Sequence

from msgspec import Struct

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.home.players import Player
from ddz_store.home.tournaments.heads import StoredHead
from ddz_store.store import Store


class Situation(Reply):
    head: StoredHead
    # None after a restore, since no backup holds it.
    secret: str | None
    # How many have ever joined.
    joins: int
    # Some of those that the state has not taken in.
    results: list[str]
    has_more_results: bool
    live_games: int
    withheld_records: int
    may_open_tables: bool


class DueDeal(Reply):
    slot: str
    # By seat. None for a bot, and for somebody who has left, been removed or been deleted.
    players: list[Player | None]


class DueDeals(Reply):
    state: str
    # The round's mix.
    key: str
    deals: list[DueDeal]


class Presence(Reply):
    # They have an account that is not banned, and no table.
    is_free: bool
    # Now, if they are on line.
    seen_at: int


class Skipped(Struct, kw_only=True):
    id: str
    slot: str


@lua_call
@not_durable
async def claim_due(store: Store, most: int) -> list[str]:
    """They are put off a little, so that another worker takes over if need be."""


@lua_call
@not_durable
async def load(store: Store, *, id: str, most_results: int) -> Situation | None: ...


@lua_batch
@not_durable
async def read_presence(store: Store, players: Sequence[str]) -> list[Presence | Failed]: ...


@lua_call
@not_durable
async def load_due_deals(store: Store, *, id: str, most: int) -> DueDeals | None:
    """None if there is none, or no table may open."""


@lua_batch
async def skip(store: Store, rows: Sequence[Skipped]) -> list[Failed | None]:
    """For a waiting deal that nobody is left to play."""


@lua_call
async def release_records(store: Store, *, id: str, version: str, most: int) -> None:
    """Files some that were withheld, unless the head has changed since that was decided."""


@lua_call
@not_durable
async def abort_lost_games(store: Store, id: str) -> None:
    """A seating that is damaged is deleted unsettled, and its tournament would wait for ever."""
