"""Invitations to sign up. One that is used up or withdrawn is deleted."""

from ddz_store.calls import Reply, lua_call
from ddz_store.home.support.actions import ActionResult
from ddz_store.store import Store


class Invitation(Reply):
    # A digest of its code, which the log may show.
    id: str
    code: str
    uses: int
    used: int
    expires_at: int
    by: str
    reason: str


@lua_call
async def add(
    store: Store, *, id: str, code: str, uses: int, for_ms: int, by: str, reason: str, entry: str
) -> ActionResult: ...


@lua_call
async def withdraw(store: Store, *, id: str, entry: str) -> ActionResult: ...


@lua_call
async def list_open(store: Store) -> list[Invitation]:
    """Those that expire last come first."""
