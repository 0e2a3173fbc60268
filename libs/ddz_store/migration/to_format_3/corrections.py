"""Lists the bans for the database, and every refund in one place."""

from ddz_store.migration.raw import Entry, scan_entries, write_entries
from ddz_store.store import Store


async def convert(store: Store) -> None:
    bans = [f"{at} ban {player}" for player, at in await _with_field(store, "player:", "banned")]
    await write_entries(store, [Entry("corrections", "list", sorted(set(bans)))])
    # Format 1 noted a refund only on the game's record. Earlier refunds keep their ratings.
    refunded = [game for game, _ in await _with_field(store, "game:", "refunded_at")]
    await write_entries(store, [Entry("refunds", "set", refunded)], adding=True)


async def _with_field(store: Store, kind: str, field: str) -> list[tuple[str, str]]:
    """The ids of the hashes that have it, each with its value."""
    return [
        (entry.id, value)
        async for page in scan_entries(store, kind)
        for entry in page
        if (value := entry.fields.get(field))
    ]
