"""Players lose the fields of format 2's lobby, and gain when they were last seen."""

from ddz_store import health
from ddz_store.links.primary import Command
from ddz_store.migration import raw
from ddz_store.store import Store

# Being ready ends with the socket that said it, so no player's is carried over.
_DROPPED_FIELDS = ("ready", "offline_at", "mode", "modes", "mode_device")


async def convert(store: Store) -> None:
    prefix, now = await store.prefix(), (await health.tick(store)).now
    async for page in raw.scan_entries(store, "player:"):
        commands: list[Command] = []
        for player in page:
            stored = player.fields
            # Format 2 let somebody who had lost their seat keep the party's code.
            unwanted = (*_DROPPED_FIELDS, "party") if "party_lost" in stored else _DROPPED_FIELDS
            if stored.keys() & unwanted:
                commands.append(("HDEL", prefix + player.name, *unwanted))
            # Format 1 did not note when a player was last seen, so their time away starts now.
            if stored and "seen_at" not in stored and player.ms_left < 0:
                commands.append(("HSET", prefix + player.name, "seen_at", now))
        await raw.send(store, commands)
