"""A game as a watcher sees it, and a player's games. No card that is still hidden is shown."""

import json
from contextlib import suppress

from msgspec import to_builtins
from msgspec.json import decode

from ddz_admin.looking import Found, Looking, time_of
from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.records import GameRecord
from ddz_store.home import games
from ddz_store.home.history import corrections
from ddz_store.shard import checks
from ddz_table_state.state import read_state
from ddz_table_state.views import table_frame

_GAMES_A_PAGE = 20


async def watch(looking: Looking, table: str) -> Found:
    """What `Looking.table` gives, and the `game` unless it is damaged, withheld or undealt.

    That is a finished game's record, or the frame that a watcher of a live one gets.
    """
    found, game = await looking.table(table), None
    if found["phase"] == "finished" and (filed := await looking.finished_game(table)):
        record = json.loads(filed.record)
        game = record if record["seats"] else None
    elif "gateways" in found and not found["withheld"]:
        live = await checks.inspect_table(looking.store.shard(shard_of(table)), table)
        with suppress(*UNREADABLE):
            state = read_state((live.state if live else None) or "")
            frame = table_frame(state, None, table=table, room="", seq=0, now=0, commitment=None)
            game = to_builtins(frame)
    return found | {"game": game}


async def list_games(looking: Looking, player: str, before: str = "") -> Found:
    """Newest first. While the database is away, only those that Redis still has."""
    store, most = looking.store, _GAMES_A_PAGE + 1
    recent = await games.list_history(store, player=player, before=before, most=most)
    found = {one.table: (one.seat, one.record) for one in recent if one.record}
    is_whole = True
    if looking.history:
        try:
            archived = await looking.history.list_games(player, before, most)
            found = {one.table: (one.seat, one.record) for one in archived} | found
        except Unavailable:
            is_whole = False
    page = sorted(found, reverse=True)[:_GAMES_A_PAGE]
    refunded = await corrections.refunded_among(store, page)
    lines = []
    for table in page:
        # A record that is damaged, or in a newer release's mode, must not hide the rest.
        with suppress(*UNREADABLE):
            lines.append(_line_of(*found[table]) | {"refunded": table in refunded})
    has_more = len(found) > _GAMES_A_PAGE
    return {"games": lines, "next": page[-1] if has_more else None, "database_away": not is_whole}


def _line_of(seat: int, stored: str) -> Found:
    record = decode(stored, type=GameRecord)
    return {
        **{field: getattr(record, field) for field in ("table", "room", "reason", "practice")},
        "finished_at": time_of(record.finished_at),
        "is_landlord": record.landlord == seat,
        "score": record.scores[seat],
        "others": [one.name for number, one in enumerate(record.seats) if number != seat],
    }
