"""Finished games. A record is JSON text, as `/api/games/{table}` serves it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store

# Aborted practice was resigned, unless an operator called it off.
Kind = Literal["game", "aborted game", "practice", "aborted practice"]


class Ending(Struct, kw_only=True):
    id: str
    record: str
    # By seat, joined by commas.
    deltas: str
    scores: str
    record_if_unpayable: str
    kind: Kind
    # For a tournament: the reason, landlord, stake and multiplier, as JSON without its brackets.
    summary: str | None = None


class Settled(Reply):
    # An account was damaged, so the game was filed as aborted and nobody was paid.
    was_unpayable: bool
    problem: str | None


class HistoryEntry(Reply):
    table: str
    seat: int
    # None once it is no longer kept.
    record: str | None


class UnpublishedGame(Reply):
    table: str
    record: str


@lua_batch
async def settle(store: Store, rows: Sequence[Ending]) -> list[Settled | Failed]:
    """Pays the players, frees their seats and files the record; once, however often it is asked."""


@lua_call
async def find_record(store: Store, id: str) -> str | None: ...


@lua_call
async def list_history(store: Store, *, player: str, before: str, most: int) -> list[HistoryEntry]:
    """The player's games, newest first; with `before`, only those older than that table."""


@lua_call
async def claim_unpublished(store: Store, most: int) -> list[UnpublishedGame]:
    """Each game can be claimed again later, in case this timer dies before publishing it."""


@lua_batch
@not_durable
async def mark_published(store: Store, ids: Sequence[str]) -> list[Failed | None]: ...
