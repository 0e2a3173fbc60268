"""What players have scored in the daily challenge. Days are numbered from 1970."""

from collections.abc import Sequence

from msgspec import Struct

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store


class Score(Struct, kw_only=True):
    id: str
    score: int
    par: int
    points: int
    given_up: bool
    # Of the game that set par, as `write_move` puts them.
    moves: str


class Deal(Reply):
    """Its figures are None until it has ended and par has been played."""

    table: str
    given_up: bool
    score: int | None
    par: int | None
    margin: int | None
    points: int | None


class PlayersDay(Reply):
    day: int
    deals: list[Deal]
    # As it stands today, whichever day this is.
    streak: int
    best_streak: int


class Standing(Reply):
    rank: int
    id: str
    name: str
    avatar: int
    points: int
    margin: int
    # How many they have begun.
    deals: int


class DaysList(Reply):
    players: list[Standing]
    # That of the player who was asked for, however far down it is.
    own: Standing | None


class ParGame(Reply):
    seat: int
    # As `write_move` puts them.
    moves: str


@lua_batch
@not_durable
async def score(store: Store, rows: Sequence[Score]) -> list[Failed | None]:
    """Adds each to its day's list and its player's streak; once, however often it is asked."""


@lua_call
async def read_day(store: Store, *, player: str, day: int, today: int, id: str) -> PlayersDay:
    """Given the `id` of one of the player's deals, it reads that deal's day instead."""


@lua_call
async def read_list(store: Store, *, day: int, most: int, player: str) -> DaysList:
    """The best first, without banned accounts. Equals share a rank."""


@lua_call
async def find_par_game(store: Store, id: str) -> ParGame | None:
    """None until the player's own game has ended and been scored."""
