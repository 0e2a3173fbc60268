"""The log of what staff have done. An action and its `entry` in the log are one step.

An entry begins with the id of its request, if that has one. A request is then done only once.
"""

from ddz_store.calls import Reply, lua_call
from ddz_store.store import Store


class ActionResult(Reply):
    # "done"; "unchanged" where things were so already; "repeated" where this very request has been
    # done; or the code of why nothing was done.
    result: str
    amounts: list[int]


class LoggedAction(Reply):
    at: int
    # As JSON.
    entry: str


@lua_call
async def is_repeat(store: Store, entry: str) -> bool: ...


@lua_call
async def log(store: Store, entry: str) -> None:
    """For something that is done outside Redis."""


@lua_call
async def read(store: Store, *, skip: int, count: int) -> list[LoggedAction]:
    """Newest first."""
