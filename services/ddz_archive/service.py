"""Copies take turns under the database's lock, so ratings follow the order in which games ended."""

import asyncio
from itertools import takewhile

from msgspec.json import decode

from ddz_archive import tournaments
from ddz_archive.disk import DiskWatch
from ddz_history import corrections, forgetting, writing
from ddz_history.migrations import EarlierSchema, LaterSchema, make_tables
from ddz_history.periods import DAY_MS
from ddz_history.tally import FinishedGame
from ddz_history.tournaments import prune_unplayed
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.records import GameRecord
from ddz_runtime.errors import StartupError
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log, warn_seldom
from ddz_runtime.process.service import Context, Service
from ddz_store import ScriptError
from ddz_store.home.history import archive
from ddz_store.home.history.archive import Waiting, WaitingGame

GAMES_AT_ONCE = 256
_REST_SECONDS = 1.0
# Together they are well within `ARCHIVE_HANDOVER_MS`.
_MOST_RESTS = 5
_UNPLAYED_TOURNAMENT_MS = 30 * DAY_MS


class ArchiveService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert context.history is not None
        self._database = context.history.database
        self._disk = DiskWatch(self._database)
        self._is_working = False

    @property
    def ready(self) -> bool:
        return self._is_working

    async def run(self) -> None:
        while True:
            try:
                await self._work()
            except Unavailable:
                metrics.RETRIES.inc()
                self._is_working = False  # What comes back may be an empty or an older database.
            except ScriptError as error:
                warn_seldom("the archive's step failed", error=str(error))
            except EarlierSchema as earlier:
                warn_seldom(str(earlier))
            except LaterSchema as later:
                raise StartupError(str(later)) from None
            await asyncio.sleep(_REST_SECONDS)

    async def _work(self) -> None:
        while True:
            has_more = await self.step()
            # Asking Redis costs far less than a step, which takes the database's lock.
            for _ in range(0 if has_more else _MOST_RESTS):
                await asyncio.sleep(_REST_SECONDS)
                if not await archive.may_rest(self.context.store):
                    break

    async def step(self) -> bool:
        """Returns whether there is more to do at once. It may end at any point, and be repeated."""
        if not self._is_working:
            await make_tables(self._database)
        waiting = await self._take_in()
        self._is_working = True
        if waiting.is_taken_elsewhere:
            warn_seldom("another database takes the games in; give all the same DDZ_DATABASE_URL")
            return False
        if newer := next((game for game in waiting.games if game.is_newer), None):
            warn_seldom("a newer release's game waits for a newer archive", table=newer.table)
            return False
        has_taken_tournament = await tournaments.take_one(self.context.store, self._database)
        # Pruning shuts out all that is older, so it waits until no such game can be left in Redis.
        if waiting.has_more or waiting.deleted_players or has_taken_tournament:
            return True
        await self._disk.measure_if_due()
        return await self._prune(waiting.now) == GAMES_AT_ONCE

    async def _take_in(self) -> Waiting:
        store, zone = self.context.store, self.context.settings.zone
        async with self._database.writing() as sql:
            database, batches, _ = await writing.read_progress(sql)
            waiting = await archive.read_waiting(
                store, database=database, batches=batches, most=GAMES_AT_ONCE
            )
            if waiting.starts_again:
                log.warning("the database is new or restored; taking in all that Redis still has")
            # Ratings follow the order of games, so those behind a newer release's wait with it.
            known = list(takewhile(lambda game: not game.is_newer, waiting.games))
            if not (known or waiting.deleted_players or waiting.corrections):
                return waiting
            games = [game for one in known if (game := _readable(one))]
            for one in waiting.corrections:
                await corrections.apply(sql, one.action, one.subject, one.at, zone)
            stored = await writing.store_batch(sql, games, zone)
            is_forgotten = await forgetting.forget(sql, waiting.deleted_players, GAMES_AT_ONCE)
        metrics.ARCHIVED_GAMES.inc(stored)
        taken = " ".join(f"{game.filed_at} {game.table}" for game in known)
        forgotten = " ".join(waiting.deleted_players) if is_forgotten else ""
        await archive.mark_archived(
            store,
            database=database,
            batches=batches + 1,
            games=taken,
            deleted_players=forgotten,
            corrected=waiting.corrected,
        )
        return waiting

    async def _prune(self, now: int) -> int:
        settings = self.context.settings
        keep_ms = round(settings.keep_games_days * DAY_MS)
        keep_practice_ms = round(settings.keep_practice_days * DAY_MS)
        async with self._database.writing() as sql:
            return max(
                await writing.prune_games(sql, now - keep_ms, GAMES_AT_ONCE) if keep_ms else 0,
                await writing.prune_practice(sql, now - keep_practice_ms, GAMES_AT_ONCE),
                await prune_unplayed(sql, now - _UNPLAYED_TOURNAMENT_MS, GAMES_AT_ONCE),
                await writing.prune_daily_ratings(sql, now, GAMES_AT_ONCE),
            )


def _readable(waiting: WaitingGame) -> FinishedGame | None:
    """A damaged record is left out, or it would hold up every game behind it."""
    if waiting.record is None:
        return None
    try:
        record = decode(waiting.record, type=GameRecord)
        game = FinishedGame(record, waiting.record, waiting.players, waiting.deleted)
        if record.table != waiting.table or not game.is_whole:
            raise ValueError("it is not a whole record of this table")
    except (*UNREADABLE, ValueError) as error:
        metrics.DEAD_LETTERS.inc()
        log.error("a record was set aside, and not archived", table=waiting.table, error=str(error))
        return None
    return game
