"""Deletes the guests who have stayed away for too long."""

from ddz_runtime.process import metrics
from ddz_runtime.process.service import Context
from ddz_store.home import accounts
from ddz_store.home.support import searches

_DAY_SECONDS = 86_400
_PAGE_SECONDS = 0.1
_MOST_SECONDS_BETWEEN_WALKS = 3_600
_NEW_GUESTS_AT_ONCE = 128
_NEW_GUESTS_SECONDS = 5.0


class GuestSweeper:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._keep_seconds = context.settings.keep_guests_days * _DAY_SECONDS
        self._keep_new_ms = round(context.settings.keep_new_guests_days * _DAY_SECONDS * 1000)
        self._cursor = "0"

    async def sweep_new_guests(self) -> float:
        """For `DDZ_KEEP_NEW_GUESTS_DAYS`: those who have never finished a game."""
        deleted = await accounts.delete_lapsed_new_guests(
            self._store, keep_ms=self._keep_new_ms, most=_NEW_GUESTS_AT_ONCE
        )
        metrics.GUESTS_DELETED.inc(sum(deleted))
        return _PAGE_SECONDS if len(deleted) == _NEW_GUESTS_AT_ONCE else _NEW_GUESTS_SECONDS

    async def sweep_page(self) -> float:
        """For `DDZ_KEEP_GUESTS_DAYS`. It walks through all accounts, so that no list is needed."""
        page = await searches.scan_players(self._store, self._cursor)
        keep_ms = round(self._keep_seconds * 1000)
        guests = [
            accounts.Guest(player=one.id, keep_ms=keep_ms)
            for one in page.players
            if not one.username
        ]
        metrics.GUESTS_DELETED.inc((await accounts.delete_lapsed(self._store, guests)).count(True))
        self._cursor = page.cursor
        if page.cursor != "0":
            return _PAGE_SECONDS
        return max(_PAGE_SECONDS, min(_MOST_SECONDS_BETWEEN_WALKS, self._keep_seconds / 10))
