"""Lists each user name under its looks. Two that look alike both stay, and both sign in."""

from ddz_store.migration.raw import Entry, add_for_each
from ddz_store.store import Store


async def convert(store: Store) -> None:
    await add_for_each(store, "username:", _added)


def _added(username: Entry) -> list[Entry]:
    # Imported here, so that a service which only checks the format never loads ICU.
    from ddz_protocol.internal.lookalikes import looks_of

    if (looks := looks_of(username.id)) == username.id:
        return []
    listed = [Entry(f"lookalikes:{look}", "set", [username.id]) for look in looks.split()]
    return [Entry.of_hash(username.name, {"looks": looks}), *listed]
