"""The tables as they are now. A change needs a file in `migrations/versions` too; a test checks.

Times are milliseconds since 1970, and days and weeks are numbered by `periods.py`.
"""

import zlib

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    and_,
    false,
    literal_column,
    text,
)

metadata = MetaData()

_FAST_COMPRESSION = 3

# Compared byte by byte, as Redis does, so that games sort by age in any locale.
_ID = Text().with_variant(Text(collation="C"), "postgresql")


def _numbers(*names: str) -> list[Column[int]]:
    return [Column(name, BigInteger, nullable=False) for name in names]


# One row. `database` is random, and tells this database from any other.
progress = Table(
    "progress",
    metadata,
    Column("database", Text, primary_key=True),
    *_numbers("batches", "pruned_before"),
)

games = Table(
    "games",
    metadata,
    Column("id", _ID, primary_key=True),
    Column("finished_at", BigInteger, nullable=False, index=True),
    Column("is_rated", Boolean, nullable=False),
    Column("landlord", Integer),
    *(Column(f"player_{seat}", _ID, nullable=False) for seat in range(3)),
    *_numbers("delta_0", "delta_1", "delta_2"),
    # Its JSON, compressed with zlib.
    Column("record", LargeBinary, nullable=False),
    # Against bots, and not at a friends' table.
    Column("is_practice", Boolean, nullable=False, server_default=false()),
)
# As text, so that SQLite sees the same words in a query as in the index.
IS_PRACTICE = text("is_practice")
Index(
    "ix_games_practice", games.c.finished_at, postgresql_where=IS_PRACTICE, sqlite_where=IS_PRACTICE
)

seats = Table(
    "seats",
    metadata,
    Column("player", _ID, primary_key=True),
    Column("game", _ID, primary_key=True),
    *_numbers("seat", "finished_at"),
    Column("rating", Integer),
    Column("rating_change", Integer),
)

players = Table(
    "players",
    metadata,
    Column("id", _ID, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("week_gain", Double, nullable=False),
    Column("best_win_game", _ID, nullable=False),
    *_numbers("last_day", "rated_games", "rated_wins", "rated_at"),
    *_numbers("week", "week_games", "week_wins"),
    *_numbers("landlord_games", "landlord_wins", "peasant_games", "peasant_wins"),
    *_numbers("chips", "bombs", "springs", "best_win", "best_win_at"),
    *(
        Column(name, BigInteger, nullable=False, server_default="0")
        for name in ("newcomer_wins", "banned_at", "cleared_at")
    ),
)

# The boards' indexes hold those with this many games. A lower threshold reads the whole table.
_INDEXED_GAMES = 10


def is_ranked(games_played: Column[int], least_games: int = _INDEXED_GAMES) -> ColumnElement[bool]:
    """The numbers are literals, since no planner matches a parameter with a partial index."""
    # SQLite uses the index only if the query repeats the index's own condition.
    thresholds = sorted({min(least_games, _INDEXED_GAMES), least_games})
    enough = (games_played >= literal_column(str(number), Integer) for number in thresholds)
    return and_(*enough, players.c.banned_at == literal_column("0", Integer))


Index(
    "ix_players_rating",
    *players.c["rating", "id"],
    postgresql_where=is_ranked(players.c.rated_games),
    sqlite_where=is_ranked(players.c.rated_games),
)
Index(
    "ix_players_week",
    *players.c["week", "week_gain", "id"],
    postgresql_where=is_ranked(players.c.week_games),
    sqlite_where=is_ranked(players.c.week_games),
)

# These outlive the games. A player's latest day is not here, but in `players`.
daily_ratings = Table(
    "daily_ratings",
    metadata,
    Column("player", _ID, primary_key=True),
    Column("day", BigInteger, primary_key=True, index=True),
    *_numbers("finished_at", "rating"),
)

days = Table(
    "days",
    metadata,
    Column("day", BigInteger, primary_key=True, autoincrement=False),
    *_numbers("players", "games", "games_for_chips", "rated_games", "chips_won", "house_chips"),
)

landlord_edges = Table(
    "landlord_edges",
    metadata,
    Column("mode", Text, primary_key=True),
    *_numbers("games"),
    Column("points", Double, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", _ID, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("name", "scoring", "head")),
    *_numbers("ended_at", "entrants"),
    Column("has_games", Boolean, nullable=False),
    # All of it as JSON, compressed with zlib. It knows people only by id.
    Column("book", LargeBinary, nullable=False),
    Index("ix_tournaments_ended", "has_games", "ended_at"),
)

places = Table(
    "places",
    metadata,
    Column("player", _ID, primary_key=True),
    Column("tournament", _ID, primary_key=True),
    *_numbers("rank"),
    Column("score", Double, nullable=False),
)


def pack_record(record: str) -> bytes:
    return zlib.compress(record.encode(), _FAST_COMPRESSION)


def unpack_record(stored: bytes) -> str:
    return zlib.decompress(stored).decode()
