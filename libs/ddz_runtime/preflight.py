"""Checks that a service makes of Redis before it starts work."""

from ddz_runtime.errors import StartupError
from ddz_runtime.store import Store, until_stored

STORED_FORMAT = 1


async def check_store(store: Store) -> None:
    """Wait for Redis, and refuse data that this version might damage."""
    script = store.script("ddz_runtime", "format")
    stored = await until_stored(lambda: script(STORED_FORMAT))
    if stored != str(STORED_FORMAT):
        raise StartupError(
            f"Redis holds data of format {stored}, and this ddz reads format {STORED_FORMAT}; "
            "upgrade ddz, or point DDZ_REDIS_URL at other data"
        )
