"""Finds accounts to which chips keep going one way, from one giver or from new accounts.

Each query reads every rated game since the given time, and has the most chips first.
"""

from itertools import permutations
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Subquery,
    case,
    cast,
    func,
    literal,
    null,
    select,
    union_all,
)

from ddz_history.rating import NEWCOMER_GAMES
from ddz_history.schema import games, players

# Of the chips that passed between the two, the giver paid at least this many tenths.
_ONE_WAY_TENTHS = 9
# The taker sat in at least one in this many of the giver's games.
_MET_ONCE_IN = 3


class Pair(NamedTuple):
    # None for all the newcomers that the taker met, taken together.
    giver: str | None
    taker: str
    givers: int
    games_together: int
    givers_games: int | None
    chips_given: int
    chips_returned: int


def one_way_pairs(since: int, least_games: int) -> Any:
    met = _all_meetings(since).c
    # Each game is a meeting with two others.
    played = cast(func.sum(func.count()).over(partition_by=met.giver) / 2, BigInteger)
    counted = select(met.giver, met.taker, func.count().label("together"), played.label("played"))
    pairs = counted.add_columns(*_chips(met)).group_by(met.giver, met.taker).subquery().c
    shown = select(pairs.giver, pairs.taker, literal(1), pairs.together, pairs.played)
    keep_meeting = pairs.together * _MET_ONCE_IN >= pairs.played
    return _one_way(shown.where(keep_meeting), pairs, least_games).order_by(pairs.giver)


def fed_by_newcomers(since: int, least_games: int) -> Any:
    """One person can make new guests for every game, so that no two accounts keep meeting."""
    met = _all_meetings(since).c
    regular = (players.c.id == met.giver) & (players.c.rated_games >= NEWCOMER_GAMES)
    givers = func.count(met.giver.distinct()).label("givers")
    counted = select(met.taker, givers, func.count(met.game.distinct()).label("together"))
    counted = counted.outerjoin(players, regular).where(players.c.id.is_(None))
    fed = counted.add_columns(*_chips(met)).group_by(met.taker).subquery().c
    shown = select(null(), fed.taker, fed.givers, fed.together, null())
    return _one_way(shown, fed, least_games)


def _chips(met: Any) -> list[ColumnElement[int]]:
    return [
        cast(func.sum(case((met.paid > 0, met.paid), else_=0)), BigInteger).label("given"),
        cast(func.sum(case((met.paid < 0, -met.paid), else_=0)), BigInteger).label("returned"),
        func.count(case((met.paid > 0, met.game)).distinct()).label("payments"),
    ]


def _one_way(shown: Any, sums: Any, least_games: int) -> Any:
    return (
        shown.add_columns(sums.given, sums.returned)
        .where(
            sums.payments >= least_games,
            sums.given * 10 >= (sums.given + sums.returned) * _ONE_WAY_TENTHS,
            # A deleted giver stays, since deleting them is how one would hide.
            sums.taker.in_(select(players.c.id)),
        )
        .order_by((sums.given - sums.returned).desc(), sums.taker)
    )


def _all_meetings(since: int) -> Subquery:
    return union_all(*(_meetings(*seats, since) for seats in permutations(range(3), 2))).subquery()


def _meetings(giver: int, taker: int, since: int) -> Select[Any]:
    """What one seat paid another in each game. Two peasants pay each other nothing."""
    game = games.c
    paid = case(
        (game.landlord == taker, -game[f"delta_{giver}"]),
        (game.landlord == giver, game[f"delta_{taker}"]),
        else_=0,
    )
    return select(
        game.id.label("game"),
        game[f"player_{giver}"].label("giver"),
        game[f"player_{taker}"].label("taker"),
        paid.label("paid"),
    ).where(game.is_rated, game.finished_at >= since)
