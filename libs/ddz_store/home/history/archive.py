"""A settled game waits in `games` until the database has it, and then moves to `archived`."""

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.home.history.corrections import Correction
from ddz_store.store import Store


class WaitingGame(Reply):
    table: str
    filed_at: int
    # None where it has expired or is damaged.
    record: str | None
    # By seat; a bot's is empty.
    players: list[str]
    # Those of them who have no account any more.
    deleted: list[str]
    # A newer release filed it.
    is_newer: bool


class Waiting(Reply):
    # Redis's own time, which records carry.
    now: int
    # An archive with another database is at work, so nothing was handed out.
    is_taken_elsewhere: bool
    # This database is a new or a restored one, so all that Redis has waits again.
    starts_again: bool
    games: list[WaitingGame]
    deleted_players: list[str]
    corrections: list[Correction]
    # How many corrections will have been applied in all, with these.
    corrected: int
    # Whether more games or corrections may be waiting.
    has_more: bool


class Backlog(Reply):
    games: int
    oldest_age_ms: int


@lua_call
async def read_waiting(store: Store, *, database: str, batches: int, most: int) -> Waiting:
    """The oldest. Call it under the database's lock, with the count of batches stored there."""


@lua_call
@not_durable
async def mark_archived(
    store: Store,
    *,
    database: str,
    batches: int,
    games: str,
    deleted_players: str,
    corrected: int | None = None,
) -> None:
    """Each game is its `filed_at` and its id. All are joined by spaces."""


@lua_call
@not_durable
async def may_rest(store: Store) -> bool:
    """Whether the deployment is at rest, and nothing waits for the database."""


@lua_call
@not_durable
async def measure_backlog(store: Store) -> Backlog: ...


@lua_call
@not_durable
async def holds_all_games_of(store: Store, player: str) -> bool:
    """True only if none of their games can be in the database alone."""
