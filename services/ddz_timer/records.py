"""Keeps Redis's finished games within bounds, giving up first what is least missed."""

from ddz_runtime.config.settings import Settings
from ddz_runtime.process.logs import warn_seldom
from ddz_runtime.process.service import Context
from ddz_store import Failed, safety
from ddz_store.condition import TRIMS_FROM, Condition
from ddz_store.home.history import retention
from ddz_store.home.history.retention import Trim
from ddz_store.home.tournaments import heads

_DAY_MS = 86_400_000
_AT_ONCE = 256
_REST_SECONDS = 1.0
# Redis's use of memory is known only to the second, so trimming for room must not run ahead of it.
_MAKING_ROOM_SECONDS = 0.25
# However full Redis is, a record stays until it has been published, and its players have read it.
_FRESH_MS = 10_000
# So that a Redis which is full of accounts does not lose every game for a little room.
_UNARCHIVED_ALWAYS_KEPT = 10_000


class RecordKeeper:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._settings = context.settings

    async def trim(self) -> float:
        if _AT_ONCE in await retention.trim(self._store, _by_the_settings(self._settings)):
            return 0
        if fullness := await safety.describe_fullness(self._store):
            warn_seldom("Redis is nearly full", advice=fullness)
        condition = await self._store.condition()
        for trim in _to_make_room(self._settings, condition):
            [count] = await retention.trim(self._store, [trim])
            if count and not isinstance(count, Failed):
                if trim.records == "unarchived":
                    warn_seldom("Redis is nearly full; dropping games that no database has")
                return _MAKING_ROOM_SECONDS
        if condition.is_nearly_full and await heads.make_room(self._store):
            warn_seldom("Redis is nearly full; dropping tournaments that no database has")
            return _MAKING_ROOM_SECONDS
        return _REST_SECONDS

    async def remove_deleted_names(self) -> float:
        return 0 if await retention.remove_deleted_names(self._store) else _REST_SECONDS


def _by_the_settings(settings: Settings) -> list[Trim]:
    practice_ms = round(settings.keep_practice_days * _DAY_MS)
    others_ms = round(settings.keep_games_days * _DAY_MS) or None
    # Where Redis is all that has a game, only a limit that the operator has set may drop it.
    others_count = None if settings.database_url else settings.keep_games_count
    return [
        # The database has these, and some of them are practice.
        Trim(
            records="archived",
            keep_ms=practice_ms,
            keep_count=settings.most_archived_games,
            most=_AT_ONCE,
        ),
        Trim(
            records="practice",
            keep_ms=practice_ms,
            keep_count=settings.most_unarchived_games,
            most=_AT_ONCE,
        ),
        Trim(records="unarchived", keep_ms=others_ms, keep_count=others_count, most=_AT_ONCE),
    ]


def _to_make_room(settings: Settings, condition: Condition) -> list[Trim]:
    """In order. A trim is used only when those before it have nothing left to drop."""
    if condition.fullness < TRIMS_FROM:
        return []
    trims = [
        Trim(records="archived", keep_ms=_FRESH_MS, keep_count=None, most=_AT_ONCE),
        Trim(records="practice", keep_ms=_FRESH_MS, keep_count=None, most=_AT_ONCE),
    ]
    # These are the only copies, so they stay until the operator has been told that Redis is full.
    if condition.is_nearly_full:
        kept = min(settings.most_unarchived_games, _UNARCHIVED_ALWAYS_KEPT)
        trims.append(Trim(records="unarchived", keep_ms=None, keep_count=kept, most=_AT_ONCE))
    return trims
