"""Finding players by name. It reads every account, a page at a time."""

import unicodedata
from collections.abc import AsyncIterator

from ddz_protocol.internal.lookalikes import with_plain_i
from ddz_store import Store
from ddz_store.home.support import searches
from ddz_store.home.support.searches import NamedPlayer


def is_part_of(part: str, *names: str | None) -> bool:
    """Whatever its case or width."""
    return any(_folded(part) in _folded(name) for name in names if name)


async def players_called(store: Store, part: str) -> AsyncIterator[NamedPlayer]:
    """Those with this in their name or user name. Redis may give one more than once."""
    cursor = None
    while cursor != "0":
        page = await searches.scan_players(store, cursor or "0")
        cursor = page.cursor
        for player in page.players:
            if is_part_of(part, player.name, player.username):
                yield player


def _folded(text: str) -> str:
    return with_plain_i(unicodedata.normalize("NFKC", text).strip().casefold())
