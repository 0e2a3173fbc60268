"""Finds a tournament in Redis or else in the database, and keeps its sheet for the next reader."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.json import decode
from msgspec.structs import asdict, replace

from ddz_protocol.codes import read_code
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE, to_text
from ddz_protocol.public import tournaments as public
from ddz_runtime.http.refusals import Refused
from ddz_store import Store
from ddz_store.home.history import people
from ddz_store.home.tournaments import heads
from ddz_store.home.tournaments.heads import StoredHead
from ddz_tournament_state import views
from ddz_tournament_state.book import Book, Entrant, read_book
from ddz_tournament_state.head import Head, read_head
from ddz_tournament_state.views import People, Sheet

if TYPE_CHECKING:
    from ddz_history.reading import History

# A sheet's size is its entrants and results together. A small one is always up to date. A large one
# may be a second old for each `_SIZE_A_SECOND`, so that scoring it takes a fixed share of the time.
_SMALL = 300
_SIZE_A_SECOND = 500
_MOST_STALE_SECONDS = 15
# Names are read again after this long, even if nothing else has changed.
_NAMES_SECONDS = 1
_MOST_KEPT, _MOST_SIZE_KEPT = 256, 150_000


@dataclass
class Reading:
    """The head is of this instant, and the sheet may be a little older."""

    head: Head
    stored: StoredHead
    sheet: Sheet
    # Of the player who was asked about.
    you: public.Standing | None

    def tournament(self, rows: range, games: range) -> public.Tournament:
        head, sheet = self.head, self.sheet
        return public.Tournament(
            **views.summary(head, self.stored, sheet.known),
            now=self.stored.wall_time,
            deal=sheet.deal,
            tables=head.tables,
            tables_playing=head.tables_playing,
            # So that all of its entrants' pages ask about 100 times a second at most.
            poll_ms=max(1000, 10 * self.stored.entrants),
            commitment=head.commitment,
            standings=sheet.standings[rows.start : rows.stop],
            you=self.you,
            game_count=len(sheet.counted),
            games=sheet.games(games.start, len(games)),
        )


@dataclass
class _Kept:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    sheet: Sheet | None = None
    # The head's version and its count of changes. None for one from the database.
    mark: tuple[str, int] | None = None
    # When that reading began.
    read_at: float = 0
    size: int = 0


class Reader:
    def __init__(self, store: Store, history: "History | None") -> None:
        self._store, self._history = store, history
        # The least recently read comes first.
        self._kept: dict[str, _Kept] = {}

    async def read(self, given: str, player: str | None = None) -> Reading:
        """By its id, however typed, or its link. Raises `Refused` if there is none."""
        id = read_code(given)
        stored = await heads.read(self._store, id=id, player=player)
        head = read_head(stored.state) if stored else None
        kept = self._kept[id] = self._kept.pop(id, _Kept())
        asked_at = _clock()
        try:
            async with kept.turn:
                sheet = None
                if stored and head:
                    sheet = await self._from_redis(kept, head, stored, asked_at)
                sheet = sheet or await self._from_database(kept, id)
        finally:
            self._forget_some(id)
        you = sheet.standing_of.get(player or "")
        if not (stored and head and kept.mark):
            head = sheet.book.head
            return Reading(head, as_stored(to_text(head), len(sheet.standings)), sheet, you)
        if player:
            you = await self._as_now(you, player, head, stored)
        return Reading(head, stored, sheet, you)

    async def find_id(self, given: str) -> str:
        """As `read`, but it need not score the tournament."""
        id = read_code(given)
        return id if await heads.read(self._store, id=id) else (await self.read(id)).head.id

    async def _from_redis(
        self, kept: _Kept, head: Head, stored: StoredHead, asked_at: float
    ) -> Sheet | None:
        mark = stored.version, stored.changes
        earlier = kept.sheet.book if kept.sheet else None
        # All who have waited for one reading share the next.
        is_fresh = kept.read_at > asked_at or _is_fresh(kept, mark)
        if earlier and _progress(earlier.head) == _progress(head) and is_fresh:
            return kept.sheet
        began, book = _clock(), await read_book(self._store, head, earlier)
        # The archive may have taken it meanwhile.
        is_whole = await heads.read(self._store, id=head.id)
        return await self._keep(kept, book, mark, began) if is_whole else None

    async def _from_database(self, kept: _Kept, id: str) -> Sheet:
        if kept.sheet and not kept.mark:
            is_fresh = _is_fresh(kept, None)
            return (
                kept.sheet if is_fresh else await self._keep(kept, kept.sheet.book, None, _clock())
            )
        if self._history and (archived := await self._history.find_tournament(id)):
            return await self._keep(kept, decode(archived, type=Book), None, _clock())
        kept.sheet = None
        raise Refused("not_found", message="No tournament has that id.", cause="unknown_tournament")

    async def _keep(
        self, kept: _Kept, book: Book, mark: tuple[str, int] | None, began: float
    ) -> Sheet:
        named = [book.head.organiser, *(one.id for one in book.entrants)]
        known, size = await find_people(self._store, named), len(book.entrants) + len(book.results)
        # Scoring a large one would hold up the games.
        sheet = (
            Sheet(book, known) if size <= _SMALL else await asyncio.to_thread(Sheet, book, known)
        )
        kept.sheet, kept.mark, kept.size, kept.read_at = sheet, mark, size, began
        return sheet

    async def _as_now(
        self, you: public.Standing | None, player: str, head: Head, stored: StoredHead
    ) -> public.Standing | None:
        """A player sees their own joining and leaving at once, even in an older sheet."""
        status = stored.entrant and Entrant.read(player, stored.entrant).status
        if status not in ("in", "left"):
            return None
        if you is None:
            you = public.Standing(
                **asdict(views.person(player, await people.find(self._store, [player]))),
                rank=stored.entrants,
                score=0,
                total=0,
                rounds=[None] * head.round,
                attendance="away" if head.round else "present",
            )
        if (status == "left") != (you.attendance == "left"):
            return replace(you, attendance="left" if status == "left" else "present")
        return you

    def _forget_some(self, latest: str) -> None:
        if latest in self._kept and self._kept[latest].sheet is None:
            del self._kept[latest]
        size = sum(one.size for one in self._kept.values())
        while len(self._kept) > _MOST_KEPT or size > _MOST_SIZE_KEPT:
            size -= self._kept.pop(next(iter(self._kept))).size


def as_stored(state: str, entrants: int) -> StoredHead:
    """For a head from the database."""
    now = round(time.time() * 1000)
    return StoredHead("", state, now, now, entrants, changes=0, entrant=None)


async def find_people(store: Store, players: Iterable[str | None]) -> People:
    return await people.find(store, list(filter(None, players)))


async def listed(store: Store, stored: Iterable[StoredHead]) -> list[public.Listed]:
    """The earliest first. One that is damaged, or a newer release's, does not hide the rest."""
    found = []
    for one in stored:
        with suppress(*UNREADABLE, Unavailable):
            found.append((read_head(one.state), one))
    found.sort(key=lambda pair: pair[0].started_at or pair[0].starts_at or pair[0].created_at)
    known = await find_people(store, {head.organiser for head, _ in found})
    return [
        public.Listed(
            **views.summary(head, one, known),
            entered=bool(one.entrant and Entrant.read("", one.entrant).status == "in"),
        )
        for head, one in found
    ]


def _progress(head: Head) -> tuple[object, ...]:
    """Where this has changed, even a large sheet is read again."""
    return head.stage, head.round, head.tables, head.shown, head.phase


def _is_fresh(kept: _Kept, mark: tuple[str, int] | None) -> bool:
    age = _clock() - kept.read_at
    if kept.size > _SMALL and age < min(kept.size / _SIZE_A_SECOND, _MOST_STALE_SECONDS):
        return True
    return kept.mark == mark and age < _NAMES_SECONDS


def _clock() -> float:
    return asyncio.get_running_loop().time()
