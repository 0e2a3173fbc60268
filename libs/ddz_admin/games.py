"""A game as a watcher sees it, and a player's games. No hidden card or deal's secret is shown."""

import json
from contextlib import suppress

from msgspec import to_builtins

from ddz_admin.looking import Found, Looking, time_of
from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.moves import past_move
from ddz_store.home import games
from ddz_store.home.history import corrections
from ddz_store.shard import checks
from ddz_table_state.state import read_state
from ddz_table_state.views import view_of

_GAMES_A_PAGE = 20
_FROM_A_RECORD = (
    "landlord",
    "stake",
    "multiplier",
    "wild",
    "kitty",
    "history",
    "hands",
    "winner",
    "scores",
)


async def watch(looking: Looking, table: str) -> Found:
    """What `Looking.table` gives, and the `game` unless it is damaged, withheld or undealt."""
    found = await looking.table(table)
    if found["phase"] == "finished" and (filed := await looking.finished_game(table)):
        record = json.loads(filed.record)
        game = {field: record.get(field) for field in _FROM_A_RECORD}
        return found | {"game": game | {"seats": record["seats"]} if record["seats"] else None}
    shown = None
    if "gateways" in found and not found["withheld"]:
        live = await checks.inspect_table(looking.store.shard(shard_of(table)), table)
        with suppress(*UNREADABLE):
            shown = _as_watched(live.state or "") if live else None
    return found | {"game": shown}


def _as_watched(stored: str) -> Found:
    state = read_state(stored)
    view = view_of(state, None)
    return {
        "seats": [
            {
                "name": sitter.name,
                "bot": sitter.bot,
                "avatar": sitter.avatar,
                "online": sitter.online,
                "autoplay": sitter.autoplay,
                "cards_left": cards_left,
            }
            for sitter, cards_left in zip(state.seats, view.cards_left, strict=True)
        ],
        "landlord": view.landlord,
        "stake": view.stake,
        "multiplier": view.multiplier,
        "kitty": view.kitty,
        "wild": view.wild,
        "shown": view.shown,
        "history": to_builtins(list(map(past_move, view.history))),
    }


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
    return {
        "games": [_line_of(*found[table]) | {"refunded": table in refunded} for table in page],
        "next": page[-1] if len(found) > _GAMES_A_PAGE else None,
        "database_away": not is_whole,
    }


def _line_of(seat: int, stored: str) -> Found:
    record = json.loads(stored)
    return {
        **{field: record[field] for field in ("table", "room", "reason", "practice")},
        "finished_at": time_of(record["finished_at"]),
        "is_landlord": record["landlord"] == seat,
        "score": record["scores"][seat],
        "others": [one["name"] for number, one in enumerate(record["seats"]) if number != seat],
    }
