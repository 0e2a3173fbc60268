"""Seatings gain the fields that they lacked, and games for chips are listed with their players."""

import json
from collections.abc import Iterator
from secrets import token_hex

from ddz_store.migration import raw
from ddz_store.migration.raw import Entry
from ddz_store.migration.to_format_3.records import real_players
from ddz_store.store import Store

_TERMS = json.dumps({"bids": [], "practice": False, "mode": "classic"})


async def convert(store: Store) -> None:
    await raw.add_for_each(store, "seating:", _added)
    # Format 2 had a count for each room, which included practice.
    await raw.delete(store, ["playing"])


def _added(seating: Entry) -> Iterator[Entry]:
    stored = seating.fields
    # Format 1 dropped a table's terms at the deal. After a deal only their mode is read.
    if stored.get("terms") == "":
        yield Entry.of_hash(seating.name, {"terms": _TERMS})
    # Format 2 promised its players no secrets, so these games have no proof.
    if "copied" not in stored:
        yield Entry.of_hash(seating.name, {"key": token_hex(32)})
    if stored.get("reserve", "0") != "0" and (players := real_players(seating)):
        yield Entry(f"playing:{stored.get('room')}", "set", list(players.values()))
        yield Entry("listed", "zset", ["0", seating.id])
