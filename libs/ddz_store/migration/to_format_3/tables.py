"""A table's mode now carries its name."""

import json
from contextlib import suppress

from ddz_store.migration import raw
from ddz_store.migration.raw import Entry
from ddz_store.store import Store

# Its place in the list that a table's state is stored as.
_GAME = 3


async def convert(store: Store) -> None:
    for shard in await raw.shards_in_use(store):
        await raw.add_for_each(shard, "table:", _converted)


def _converted(table: Entry) -> list[Entry]:
    """Nothing for a table that is converted already, or has no state that can be read."""
    with suppress(ValueError, LookupError, TypeError):
        state = json.loads(table.fields["state"])
        game = state[_GAME]
        if isinstance(game[0], list):
            game[0] = {"name": "classic", "bids": game[0]}
        else:
            base = game[0].pop("base")
            game[0] |= {"name": "rob", "bids": [base]}
        return [Entry.of_hash(table.name, {"state": json.dumps(state, separators=(",", ":"))})]
    return []
