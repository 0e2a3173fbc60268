"""What is kept beside a tournament's head, read a bounded page at a time."""

from typing import Literal

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.store import Store

_LINES_A_PAGE = {"pairings": 1, "results": 500}


class _HashPage(Reply):
    cursor: str
    # Fields and values, in turn.
    items: list[str]


async def read_hash(
    store: Store, id: str, part: Literal["entrants", "live_deals"]
) -> dict[str, str]:
    found: dict[str, str] = {}
    page = None
    while page is None or page.cursor != "0":
        page = await _scan(store, id=id, part=part, cursor=page.cursor if page else "0")
        found |= zip(page.items[::2], page.items[1::2], strict=True)
    return found


async def read_list(
    store: Store, id: str, part: Literal["pairings", "results"], first: int = 0
) -> list[str]:
    """From that index on. Both lists only grow."""
    lines: list[str] = []
    most = _LINES_A_PAGE[part]
    while True:
        page = await _range(store, id=id, part=part, first=first + len(lines), most=most)
        lines += page
        if len(page) < most:
            return lines


@lua_call
@not_durable
async def _scan(store: Store, *, id: str, part: str, cursor: str) -> _HashPage: ...


@lua_call
@not_durable
async def _range(store: Store, *, id: str, part: str, first: int, most: int) -> list[str]: ...
