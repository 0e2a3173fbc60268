"""How Redis itself is: its clock, whether it takes writes, and whether it has lost writes."""

from ddz_protocol.internal.errors import Unavailable
from ddz_store.calls import Reply, lua_call
from ddz_store.store import Slot, Store


class Tick(Reply):
    # The time that the slot's deadlines are measured on.
    now: int
    # How far Redis's own clock has stepped back, in all.
    clock_offset_ms: int


@lua_call
async def tick(slot: Slot) -> Tick:
    """Reads the clock, and makes up for any step back that it has taken."""


async def can_write(store: Store) -> bool:
    """Whether home is at a primary, which has the replicas that it needs."""
    try:
        await tick(store)
    except Unavailable:
        return False
    return True


@lua_call
async def note_rollback(store: Store) -> None:
    """Has every gateway start its sockets afresh."""
