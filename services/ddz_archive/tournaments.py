"""Moves a tournament that has ended from Redis to the database."""

from ddz_history import tournaments
from ddz_history.database import Database
from ddz_history.tournaments import EndedTournament, Placed
from ddz_protocol.messages import UNREADABLE, to_text
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_store import Store
from ddz_store.home.history import people
from ddz_store.home.tournaments import heads
from ddz_tournament_state.book import Book, read_book
from ddz_tournament_state.head import FromNewerRelease, read_head


async def take_one(store: Store, database: Database) -> bool:
    """Returns whether there was one. It may end at any point, and be repeated."""
    if not await heads.find_ended(store):
        return False
    # Under the lock, no other archive stores a tournament or forgets one of its entrants.
    async with database.writing() as sql:
        id = await heads.find_ended(store)
        if id is None:
            return False
        try:
            if stored := await heads.read(store, id=id):
                book = await read_book(store, read_head(stored.state))
                placed = await _places(store, book)
                # Another archive, which has stored it whole, may have deleted it meanwhile.
                if await heads.read(store, id=id):
                    await tournaments.store(sql, _row(book, stored.entrants), placed)
        except FromNewerRelease:
            return False
        except (*UNREADABLE, LookupError) as error:
            metrics.DEAD_LETTERS.inc()
            log.error("a damaged tournament was not archived", tournament=id, error=str(error))
    await heads.delete(store, id)
    return True


def _row(book: Book, entrants: int) -> EndedTournament:
    head = book.head
    return EndedTournament(
        id=head.id,
        name=head.name,
        scoring=head.scoring,
        ended_at=head.ended_at or 0,
        entrants=entrants,
        has_games=bool(book.results),
        head=to_text(head),
        book=to_text(book),
    )


async def _places(store: Store, book: Book) -> list[Placed]:
    """Of those who played, and still have an account."""
    played = [one for one in book.standings() if one.played and book.head.stage == "finished"]
    known = await people.find(store, [one.player for one in played])
    return [Placed(one.player, one.rank, one.score) for one in played if one.player in known]
