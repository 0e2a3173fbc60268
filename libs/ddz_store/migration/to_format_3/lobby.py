"""Players and seatings lose the fields of format 2's lobby, and gain those that format 1 lacked."""

import json
from secrets import token_hex

from ddz_store import health
from ddz_store.links.primary import Command
from ddz_store.migration import raw
from ddz_store.migration.raw import Entry
from ddz_store.policy import SIMULATED_PREFIX
from ddz_store.store import Store

# Being ready ends with the socket that said it, so no player's is carried over.
_DROPPED_FIELDS = ("ready", "offline_at", "mode", "modes", "mode_device")


async def convert(store: Store) -> None:
    await _convert_players(store)
    await _give_seatings_terms(store)
    await _give_undealt_seatings_keys(store)
    await _list_those_playing(store)


async def _convert_players(store: Store) -> None:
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


async def _give_seatings_terms(store: Store) -> None:
    """Format 1 dropped a table's terms at the deal. After a deal only their mode is read."""
    terms = {"terms": json.dumps({"bids": [], "practice": False, "mode": "classic"})}
    async for page in raw.scan_entries(store, "seating:"):
        lacking = [seating.name for seating in page if seating.fields.get("terms") == ""]
        await raw.write_entries(store, [Entry.of_hash(one, terms) for one in lacking], adding=True)


async def _give_undealt_seatings_keys(store: Store) -> None:
    """Format 2 promised its players no secrets, so these games have no proof."""
    async for page in raw.scan_entries(store, "seating:"):
        undealt = [one.name for one in page if one.fields and "copied" not in one.fields]
        keys = [Entry.of_hash(name, {"key": token_hex(32)}) for name in undealt]
        await raw.write_entries(store, keys, adding=True)


async def _list_those_playing(store: Store) -> None:
    """Format 2 had a count for each room, which included practice."""
    async for page in raw.scan_entries(store, "seating:"):
        playing = [
            Entry(f"playing:{seating.get('room')}", "set", [player])
            for seating in (entry.fields for entry in page)
            if seating.get("reserve", "0") != "0"
            for player in seating.get("players", "").split(",")
            if player and not player.startswith(SIMULATED_PREFIX)
        ]
        await raw.write_entries(store, playing, adding=True)
    await raw.delete(store, ["playing"])
