"""What format 2 makes of format 1's tables. Every other key of format 1 stays as it is.

Format 1 kept a table and its seating in one hash at home, and its stamps with its players.
"""

import re
from collections.abc import Iterable

from ddz_store.migration.raw import Entry, read_entries, write_entries
from ddz_store.shard.stamps import Stamps
from ddz_store.store import Store

TABLES = "table:"
# Its other keys that format 2 does not have.
DROPPED = ("due",)

_MOVED_TO_THE_SEATING = ("reserve", "party", "called_off")
# After each request's key came the second of the request.
_SECOND = re.compile(r"(?<=;[0-9a-f]{12})[0-9a-f]{8}")


async def convert_tables(store: Store, names: Iterable[str]) -> None:
    """They all go to shard 0, which is what an id without a shard's number means."""
    home: list[Entry] = []
    shard: list[Entry] = []
    live = []
    for name, entry in (await read_entries(store, names)).items():
        id, table = name.removeprefix(TABLES), entry.fields
        players = table.get("players", "").split(",")
        if len(players) != 3:
            continue  # Damaged. Each player's next `hello` frees their seat.
        if "settled" not in table:
            live.append(id)
            home.append(Entry.of_hash(f"seating:{id}", _seating_of(table)))
        if table.get("seq") != "0":
            kept = {field: table[field] for field in table if field not in _MOVED_TO_THE_SEATING}
            stamps = await _stamps_of(store, players)
            shard.append(Entry.of_hash(name, kept | stamps, entry.ms_left))
    await write_entries(store.shard(0), shard)
    await write_entries(store, home)
    # A timer wakes each for its seating, and the worker then makes the table due.
    waking = [Entry("seatings", "zset", ["0", id]) for id in live]
    await write_entries(store, waking, adding=True)


def _seating_of(table: dict[str, str]) -> dict[str, str]:
    is_dealt = table.get("seq") != "0"
    seating = {"revision": "2", "room": table.get("room", ""), "players": table["players"]}
    # Until the deal, the table's state was its terms.
    seating |= {"terms": "", "copied": "1"} if is_dealt else {"terms": table.get("state", "")}
    return seating | {field: table[field] for field in _MOVED_TO_THE_SEATING if field in table}


async def _stamps_of(store: Store, players: list[str]) -> dict[str, str]:
    """Their sockets have all closed, so only the ids of their requests still matter."""
    stored = await read_entries(store, [f"requests:{player}" for player in players if player])
    return {
        f"s{seat}": Stamps(requests=_SECOND.sub("", stored[f"requests:{player}"].items[0])).write()
        for seat, player in enumerate(players)
        if f"requests:{player}" in stored
    }
