"""A table's mode now carries its name, and every seating has its terms."""

import json
from contextlib import suppress
from typing import Any

from ddz_store.migration import raw
from ddz_store.migration.raw import Entry
from ddz_store.store import Store

# Places in the list that a table's state is stored as.
_PRACTICE, _GAME = 0, 3


async def convert(store: Store) -> None:
    for shard in await raw.shards_in_use(store):
        async for tables in raw.scan_entries(shard, "table:"):
            states = {table.name: state for table in tables if (state := _converted(table))}
            await raw.write_entries(store, await _missing_terms(store, states), adding=True)
            converted = [_with(name, "state", state) for name, state in states.items()]
            await raw.write_entries(shard, converted, adding=True)


def _converted(table: Entry) -> list[Any] | None:
    """None for a table that is converted already, or has no state that can be read."""
    with suppress(ValueError, LookupError, TypeError):
        state: list[Any] = json.loads(table.fields["state"])
        game = state[_GAME]
        if isinstance(game[0], list):
            game[0] = {"name": "classic", "bids": game[0]}
        else:
            base = game[0].pop("base")
            game[0] |= {"name": "rob", "bids": [base]}
        return state
    return None


async def _missing_terms(store: Store, states: dict[str, list[Any]]) -> list[Entry]:
    """Format 1 kept no terms once a table was dealt. All of its games were classic."""
    by_seating = {name.replace("table:", "seating:"): state for name, state in states.items()}
    missing = []
    for name, seating in (await raw.read_entries(store, by_seating)).items():
        if seating.fields.get("terms") == "":
            state = by_seating[name]
            terms = {"bids": state[_GAME][0]["bids"], "practice": state[_PRACTICE]}
            missing.append(_with(name, "terms", terms))
    return missing


def _with(name: str, field: str, value: object) -> Entry:
    return Entry.of_hash(name, {field: json.dumps(value, separators=(",", ":"))})
