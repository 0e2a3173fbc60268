"""Whether the database is the one that belongs with Redis, and holds all that it was given."""

from functools import partial

from ddz_history import migrations, writing
from ddz_history.database import Database
from ddz_history.holdings import count_games_for_chips
from ddz_store import Store
from ddz_store.home.history import holdings

_QUERY_SECONDS = 60
_REMEDY = (
    "correct DDZ_DATABASE_URL, or put both stores back with `ddz restore`. If it is meant to be "
    "new, run the archive, which takes in the games that Redis still has"
)


async def find_problem(store: Store, database: Database) -> str | None:
    """Redis is always read first: the database only gains, so play causes no false alarm."""
    fed = await holdings.read_database(store)
    if await migrations.needs_migration(database):
        return "the database has an earlier release's schema; run `ddz migrate`"
    if fed is None:
        return None
    if await migrations.read_revision(database) is None:
        return f"the database is empty, but Redis has stored games in one; {_REMEDY}"
    stored = await database.read(writing.read_progress, _QUERY_SECONDS)
    if stored.database != fed.name:
        return f"the database is not the one that Redis has stored games in; {_REMEDY}"
    if stored.batches < fed.batches:
        return f"the database has gone back, and lacks games that it once had; {_REMEDY}"
    if short := await _count_players_with_games_missing(store, database):
        return (
            f"the database lacks games of {short:,} players, so their ratings and histories are "
            "wrong; put both stores back with `ddz restore`. If no backup has those games, "
            "run `ddz check --accept-lost-games` once"
        )
    return None


async def _count_players_with_games_missing(store: Store, database: Database) -> int:
    short: set[str] = set()
    page = None
    while page is None or page.cursor != "0":
        cursor = page.cursor if page else "0"
        page = await holdings.read_played(store, cursor=cursor)
        known = {one.player: one.games_for_chips for one in page.players}
        held = await database.read(partial(count_games_for_chips, players=known), _QUERY_SECONDS)
        if lacking := {player for player, games in known.items() if held.get(player, 0) < games}:
            # An account that was deleted meanwhile has lost its rows.
            again = await holdings.read_played(store, cursor=cursor)
            short |= lacking & {one.player for one in again.players}
    return len(short)
