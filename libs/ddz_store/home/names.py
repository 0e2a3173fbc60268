"""The index of players' names: for searches, and to keep a member's name from being imitated."""

import re
import unicodedata

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.store import Store


class NamePage(Reply):
    # A walk begins and ends at "0".
    cursor: str
    players: list[str]


def folded(text: str) -> str:
    """The same in any case or width. It is stored, so a change needs a migration."""
    # Imported here and below, so that a service which handles no name never loads ICU.
    from ddz_protocol.internal.lookalikes import with_plain_i

    return with_plain_i(unicodedata.normalize("NFKC", text).strip().casefold())


def index_fields(name: str) -> dict[str, str]:
    """What a player with that name is listed under."""
    from ddz_protocol.internal.lookalikes import looks_of_name

    return {"folded": folded(name), "looks": looks_of_name(name)}


async def find_by_start(store: Store, start: str, most: int) -> list[str]:
    """Players whose name or user name begins so, in alphabetical order."""
    # A player is listed under both.
    found = await _find_by_start(store, start=folded(start), most=2 * most)
    return list(dict.fromkeys(found))[:most]


async def find_by_part(store: Store, part: str, cursor: str) -> NamePage:
    """One page of a walk through the index. A player may come more than once."""
    escaped = re.sub(r"[][*?\\]", r"\\\g<0>", folded(part))
    return await _scan(store, pattern=f"*{escaped}*\t*", cursor=cursor)


@lua_call
@not_durable
async def _find_by_start(store: Store, *, start: str, most: int) -> list[str]: ...


@lua_call
@not_durable
async def _scan(store: Store, *, pattern: str, cursor: str) -> NamePage: ...
