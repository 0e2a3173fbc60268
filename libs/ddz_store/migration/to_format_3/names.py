"""Lists each player in the index of names. Names that look alike already all stay."""

from ddz_store.home.names import folded, index_fields
from ddz_store.migration.raw import Entry, scan_entries, write_entries
from ddz_store.policy import SIMULATED_PREFIX
from ddz_store.store import Store


async def convert(store: Store) -> None:
    async for page in scan_entries(store, "player:"):
        players: list[Entry] = []
        names, member_looks = Entry("names", "zset", []), Entry("member-looks", "zset", [])
        for entry in page:
            player, stored = entry.name.removeprefix("player:"), entry.fields
            if "name" not in stored or player.startswith(SIMULATED_PREFIX):
                continue
            fields = index_fields(stored["name"])
            players.append(Entry.of_hash(entry.name, fields))
            _add(names, fields["folded"], player)
            if "username" in stored:
                _add(names, folded(stored["username"]), player)
                for look in fields["looks"].split():
                    _add(member_looks, look, player)
        await write_entries(store, [*players, names, member_looks], adding=True)


def _add(index: Entry, text: str, player: str) -> None:
    index.items.extend(["0", f"{text}\t{player}"])
