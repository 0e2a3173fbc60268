"""Lists each user name under its looks. Two that look alike both stay, and both sign in."""

from ddz_store.migration.raw import Entry, scan_entries, write_entries
from ddz_store.store import Store


async def convert(store: Store) -> None:
    # Imported here, so that a service which only checks the format never loads ICU.
    from ddz_protocol.internal.lookalikes import looks_of

    async for stored in scan_entries(store, "username:"):
        added = []
        for entry in stored:
            username = entry.name.removeprefix("username:")
            if entry.fields and (looks := looks_of(username)) != username:
                added.append(Entry.of_hash(entry.name, {"looks": looks}))
                added += [Entry(f"lookalikes:{look}", "set", [username]) for look in looks.split()]
        await write_entries(store, added, adding=True)
