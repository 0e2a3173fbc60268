"""Operators' actions that ratings must follow. The archive alone writes to the database.

They stay listed once it has applied them, so that a new or a restored database gets them too.
"""

from collections.abc import Sequence
from typing import Literal

from ddz_store.calls import Failed, Reply, lua_batch, not_durable
from ddz_store.store import Store


class Correction(Reply):
    at: int
    action: Literal["ban", "unban", "clear", "refund"]
    # A player; or for a refund, a table.
    subject: str


@lua_batch
@not_durable
async def _were_refunded(store: Store, ids: Sequence[str]) -> list[bool | Failed]: ...


async def refunded_among(store: Store, tables: Sequence[str]) -> set[str]:
    answers = await _were_refunded(store, tables)
    return {table for table, answer in zip(tables, answers, strict=True) if answer is True}
