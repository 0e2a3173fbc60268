"""How `ddz migrate` stops the services of an earlier release, without anybody scaling them down.

It writes its format into home and each shard. Every script looks there first, and refuses to run
for an earlier format. So not even a process that was frozen meanwhile can write to migrated data.
"""

from ddz_store.migration import raw
from ddz_store.scripts import LEAST_FORMAT
from ddz_store.store import Store


async def admit_from(store: Store, least_format: int) -> None:
    """Services of an earlier format stop working. Those of this one, if stopped, go on."""
    for slot in (store, *await raw.shards_in_use(store)):
        entry = raw.Entry(LEAST_FORMAT, "string", [str(least_format)])
        await raw.write_entries(slot, [entry], adding=True)
