"""Finding players by name, in any case or width."""

from collections.abc import AsyncIterator

from ddz_store import Store
from ddz_store.home import names
from ddz_store.home.support import searches
from ddz_store.home.support.searches import PlayerSummary


def is_part_of(part: str, name: str) -> bool:
    return names.folded(part) in names.folded(name)


async def players_called(store: Store, part: str) -> AsyncIterator[str]:
    """The ids of those with this anywhere in their name or user name. One may come twice."""
    cursor = None
    while cursor != "0":
        page = await names.find_by_part(store, part, cursor or "0")
        cursor = page.cursor
        for player in page.players:
            yield player


async def search(store: Store, typed: str, most: int) -> list[PlayerSummary]:
    """The player of that id; then names that begin so; then, if there is room, any that hold it."""
    if by_id := await searches.sum_up(store, [typed.strip()]):
        return by_id
    found = dict.fromkeys(await names.find_by_start(store, typed, most))
    if typed.strip() and len(found) < most:
        async for player in players_called(store, typed):
            found[player] = None
            if len(found) == most:
                break
    return await searches.sum_up(store, list(found))
