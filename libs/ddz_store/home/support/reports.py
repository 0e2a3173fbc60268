"""Players' reports of each other, and the suspects that staff have looked at."""

from typing import Literal

from ddz_store.calls import Reply, lua_call
from ddz_store.home.accounts import AccountChange
from ddz_store.home.support.actions import ActionResult
from ddz_store.store import Store

Cause = Literal["collusion", "throwing", "stalling", "name", "pestering"]
Outcome = Literal["dismissed", "acted"]


class Report(Reply):
    id: str
    at: int
    table: str
    player: str
    reporter: str
    cause: str
    # Both are None while it is open.
    outcome: str | None
    closed_by: str | None


@lua_call
async def add(
    store: Store, *, id: str, game: str, player: str, reporter: str, cause: Cause
) -> AccountChange:
    """A second report of the same id changes nothing, and does not count."""


@lua_call
async def close(
    store: Store, *, id: str, outcome: Outcome, by: str, entry: str
) -> ActionResult: ...


@lua_call
async def count_open(store: Store) -> int: ...


@lua_call
async def list_open(store: Store, most: int) -> list[Report]:
    """Oldest first."""


@lua_call
async def list_about(store: Store, player: str) -> list[Report]:
    """Newest first, whether open or not."""


@lua_call
async def dismiss_suspect(
    store: Store, *, suspect: str, for_ms: int, entry: str
) -> ActionResult: ...


@lua_call
async def list_dismissed(store: Store) -> list[str]: ...
