"""The database knows players only by id. So a new name, a ban or a deletion shows at once."""

from collections.abc import Sequence

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store


class Person(Reply):
    name: str
    avatar: int
    is_banned: bool


@lua_batch
@not_durable
async def _describe(store: Store, players: Sequence[str]) -> list[Person | Failed | None]: ...


async def find(store: Store, players: Sequence[str]) -> dict[str, Person]:
    """Those that still have an account."""
    found = zip(players, await _describe(store, players), strict=True)
    return {player: person for player, person in found if isinstance(person, Person)}


@lua_call
@not_durable
async def count_sign_ups(store: Store, *, first_day: int, last_day: int) -> list[int]:
    """For each of those days, which are numbered from 1970."""
