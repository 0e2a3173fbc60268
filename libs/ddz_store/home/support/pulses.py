"""What the processes say of themselves, and when the last backup was taken, for the console."""

from ddz_store.calls import lua_call, not_durable
from ddz_store.store import Store


@lua_call
@not_durable
async def add(store: Store, pulse: str) -> None: ...


@lua_call
@not_durable
async def list_recent(store: Store) -> list[str]:
    """Oldest first, so a process may come several times."""


@lua_call
@not_durable
async def note_backup(store: Store) -> None: ...


@lua_call
@not_durable
async def find_last_backup(store: Store) -> int | None: ...
