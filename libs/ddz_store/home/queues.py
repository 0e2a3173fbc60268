"""The rooms' queues. Requests to join and leave them are in `lobby.py`."""

from collections.abc import Sequence

from ddz_store.calls import Failed, Reply, lua_batch
from ddz_store.store import Store


class RoomCounts(Reply):
    waiting: int
    playing: int
    # A load test's players, who are left out of the other two.
    simulated_waiting: int


@lua_batch
async def count_players(store: Store, rooms: Sequence[str]) -> list[RoomCounts | Failed]: ...
