"""Whether the deployment is at rest: nobody has been on line for a while, and no work waits."""

from ddz_store.calls import lua_call, not_durable
from ddz_store.store import Store


@lua_call
@not_durable
async def is_resting(store: Store) -> bool: ...
