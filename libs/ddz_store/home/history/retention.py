"""Takes finished games out of Redis, and deleted accounts' names out of those that stay."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ddz_protocol.kept_records import without_names
from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store

_NAMES_AT_ONCE = 128


class Trim(Struct, kw_only=True):
    # Those that the database has; those that it lacks; or the practice games among the latter.
    records: Literal["archived", "unarchived", "practice"]
    # Older ones go. With None, none goes for its age.
    keep_ms: int | None
    # Beyond this many the oldest go.
    keep_count: int | None
    most: int


class NamedIn(Reply):
    player: str
    table: str
    seat: int
    # None where it is gone or damaged.
    record: str | None


class Rewrite(Struct, kw_only=True):
    player: str
    id: str
    seat: int
    old_record: str | None
    new_record: str | None


@lua_batch
@not_durable
async def trim(store: Store, rows: Sequence[Trim]) -> list[int | Failed]:
    """Deletes records, with their lines in players' lists, and returns how many.

    It deletes none while a backup is reading Redis.
    """


async def remove_deleted_names(store: Store, player: str | None = None) -> bool:
    """From some of the records of this deleted player, or of any. Returns whether it found one."""
    found = await _find_names(store, player=player, most=_NAMES_AT_ONCE)
    rewrites = [
        Rewrite(
            player=one.player,
            id=one.table,
            seat=one.seat,
            old_record=one.record,
            new_record=one.record and without_names(one.record, [one.seat]),
        )
        for one in found
    ]
    await _rewrite(store, rewrites)
    return bool(found)


@lua_call
@not_durable
async def _find_names(store: Store, *, player: str | None, most: int) -> list[NamedIn]: ...


@lua_batch
@not_durable
async def _rewrite(store: Store, rows: Sequence[Rewrite]) -> list[Failed | None]:
    """A record that has changed meanwhile is left for the next time."""
