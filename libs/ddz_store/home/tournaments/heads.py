"""A tournament's head. `ddz_tournament_state` reads its state."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ddz_protocol.messages import to_text
from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store


class StoredHead(Reply):
    version: str
    state: str
    # Waits are measured on the first, which never steps back. People set and read the second.
    now: int
    wall_time: int
    entrants: int
    # It goes up whenever something beside the head changes.
    changes: int
    # The row of the player who was asked about, if they have one.
    entrant: str | None


class WaitingDeal(Struct, array_like=True):
    opens_at: int
    # Which deal at which table, as JSON.
    slot: str


class HeadChange(Struct, kw_only=True, omit_defaults=True):
    id: str
    # As it was loaded; empty for a new tournament.
    version: str
    new_version: str
    state: str
    # What the scripts for entrants go by. Once it is `over`, no waiting deal opens.
    stage: Literal["open", "running", "over"]
    size: int
    is_joinable: bool = False
    # When matchmaking is to look at it. None once it is ready for the archive.
    due: int | None = None
    # The `changes` that `due` allows for.
    changes: int = -1
    # How many results the state has taken in.
    taken: int = 0
    secret: str | None = None
    # A new round's mix, and its pairing.
    key: str | None = None
    pairing: str | None = None
    deals: list[WaitingDeal] = []
    # Of a new one. Staff's have no organiser, and are listed.
    organiser: str | None = None
    # A load test's is not archived, and expires.
    is_simulated: bool = False
    # The next in its series, which is made in the same step.
    successor: "HeadChange | None" = None
    # For the staff's log.
    entry: str | None = None


Outcome = Literal["done", "repeated", "conflict", "too_many_tournaments", "server_has_enough"]


async def commit(store: Store, change: HeadChange) -> Outcome:
    return await _commit(store, to_text(change))


@lua_call
async def _commit(store: Store, json: str) -> Outcome: ...


@lua_call
@not_durable
async def read(store: Store, *, id: str, player: str | None = None) -> StoredHead | None: ...


@lua_batch
@not_durable
async def read_many(store: Store, ids: Sequence[str]) -> list[StoredHead | Failed | None]: ...


class Listing(Reply):
    wall_time: int
    heads: list[StoredHead]


@lua_call
@not_durable
async def list_for(store: Store, player: str | None) -> Listing:
    """The unfinished ones that are listed, or that the player organises or has entered."""


@lua_call
@not_durable
async def list_ids(store: Store) -> list[str]:
    """Of all the unfinished, and of the latest that wait for the archive."""


@lua_call
@not_durable
async def find_ended(store: Store) -> str | None:
    """The one that has waited longest for the archive. Those with no game come first."""


@lua_call
@not_durable
async def delete(store: Store, id: str) -> None: ...


@lua_call
@not_durable
async def make_room(store: Store) -> int:
    """Deletes one that has ended, unless only few have or a backup is reading. Returns how many."""
