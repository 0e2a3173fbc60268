"""Records stop expiring, and gain the lists that say which go first and whose name is in them."""

from contextlib import suppress

from msgspec.json import decode

from ddz_protocol.kept_records import is_solo_practice, without_names
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.records import GameRecord
from ddz_store.links.primary import Command
from ddz_store.migration.raw import Entry, scan_entries, scan_names, send
from ddz_store.policy import SIMULATED_PREFIX
from ddz_store.store import Store


async def convert(store: Store) -> None:
    prefix = await store.prefix()
    # Format 2 cut a player's list short, and left lines in it for records that had gone.
    async for names in scan_names(store, "history:"):
        real = [name for name in names if not name.startswith(f"history:{SIMULATED_PREFIX}")]
        await send(store, [("DEL", prefix + name) for name in real])
    async for page in scan_entries(store, "game:"):
        await _convert_records(store, [game for game in page if real_players(game)])


async def _convert_records(store: Store, games: list[Entry]) -> None:
    prefix = await store.prefix()
    players = list({player for game in games for player in real_players(game).values()})
    exist = await send(store, [("EXISTS", f"{prefix}player:{player}") for player in players])
    deleted = {player for player, exists in zip(players, exist, strict=True) if not exists}
    tables = [game.id for game in games]
    waiting_since = await send(store, [("ZSCORE", prefix + "games", table) for table in tables])
    commands: list[Command] = []
    for game, table, since in zip(games, tables, waiting_since, strict=True):
        record, seated = game.fields.get("record", ""), real_players(game)
        commands.append(("PERSIST", prefix + game.name))
        commands += [
            ("ZADD", f"{prefix}history:{player}", 0, f"{table} {seat}")
            for seat, player in seated.items()
            if player not in deleted
        ]
        if gone := [seat for seat, player in seated.items() if player in deleted]:
            commands.append(("HSET", prefix + game.name, "record", without_names(record, gone)))
        with suppress(*UNREADABLE):
            if since and is_solo_practice(decode(record, type=GameRecord)):
                commands.append(("ZADD", prefix + "practice", since, table))
    await send(store, commands)


def real_players(entry: Entry) -> dict[int, str]:
    """By seat, without bots and a load test's players."""
    seated = enumerate(entry.fields.get("players", "").split(","))
    return {seat: one for seat, one in seated if one and not one.startswith(SIMULATED_PREFIX)}
