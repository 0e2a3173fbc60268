"""Pages through all players, or all live tables. A walk begins and ends at the cursor "0"."""

from collections.abc import Sequence

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store


class NamedPlayer(Reply):
    id: str
    name: str
    username: str | None


class PlayerSummary(NamedPlayer):
    avatar: int
    balance: int
    games: int
    banned: bool
    online: bool
    seen_at: int | None


class Online(Reply):
    count: int
    # Some of them.
    players: list[str]


class PlayerPage(Reply):
    cursor: str
    players: list[NamedPlayer]


class TablePage(Reply):
    cursor: str
    tables: list[str]


@lua_call
@not_durable
async def scan_players(store: Store, cursor: str) -> PlayerPage: ...


@lua_call
@not_durable
async def scan_tables(store: Store, cursor: str) -> TablePage: ...


@lua_call
@not_durable
async def count_tables(store: Store) -> int: ...


@lua_call
@not_durable
async def find_online(store: Store, most: int) -> Online: ...


@lua_batch
@not_durable
async def _sum_up(store: Store, players: Sequence[str]) -> list[PlayerSummary | Failed | None]: ...


async def sum_up(store: Store, players: Sequence[str]) -> list[PlayerSummary]:
    """Those that still have an account, in the order given."""
    return [one for one in await _sum_up(store, players) if isinstance(one, PlayerSummary)]
