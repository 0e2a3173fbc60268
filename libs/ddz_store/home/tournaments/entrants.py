"""Joining and leaving. These change no head, so thousands may join at once without a conflict."""

from ddz_store.calls import lua_call
from ddz_store.store import Store

# Each returns "done", or the cause of its refusal.


@lua_call
async def join(store: Store, *, id: str, player: str, entropy: str | None) -> str:
    """Or come back. Only the first entropy counts."""


@lua_call
async def leave(store: Store, *, id: str, player: str) -> str: ...


@lua_call
async def remove(store: Store, *, id: str, player: str, entry: str | None) -> str:
    """From the standings too, and for good. Staff give an `entry` for their log."""
