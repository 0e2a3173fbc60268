"""Lists each player in the index of names. Names that look alike already all stay."""

from collections.abc import Iterator

from ddz_store.home.names import folded, index_fields
from ddz_store.migration.raw import Entry, add_for_each
from ddz_store.policy import SIMULATED_PREFIX
from ddz_store.store import Store


async def convert(store: Store) -> None:
    await add_for_each(store, "player:", _added)


def _added(player: Entry) -> Iterator[Entry]:
    stored = player.fields
    if "name" not in stored or player.id.startswith(SIMULATED_PREFIX):
        return
    fields = index_fields(stored["name"])
    yield Entry.of_hash(player.name, fields)
    lines = [("names", fields["folded"])]
    if "username" in stored:
        lines.append(("names", folded(stored["username"])))
        lines += [("member-looks", look) for look in fields["looks"].split()]
    for index, text in lines:
        yield Entry(index, "zset", ["0", f"{text}\t{player.id}"])
