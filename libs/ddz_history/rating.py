"""Elo for one against two. docs/history.md explains it to operators."""

from collections.abc import Sequence
from dataclasses import dataclass

FIRST_RATING = 1500
# A newcomer has fewer rated games than this. It is also how many wins over newcomers count for a
# player: enough for a family's first games, and by default too few to be ranked.
NEWCOMER_GAMES = 5


@dataclass
class LandlordEdge:
    """How many points it is worth to be landlord in one mode, learnt from its games.

    With it, neither role gains rating on average, however often a player takes it.
    """

    mode: str
    games: int = 0
    points: float = 0

    def learn(self, surprise: float) -> None:
        self.points += max(0.25, 700 / (self.games + 100)) * surprise
        self.games += 1


def surprise_of(landlord_won: bool, landlord: float, peasants: Sequence[float]) -> float:
    """The landlord's result, 1 or 0, less the chance of a win that these strengths gave."""
    lead = landlord - sum(peasants) / len(peasants)
    return landlord_won - 1 / (1 + 10 ** (-lead / 400))


def rating_change(surprise: float, is_landlord: bool, games_before: int) -> float:
    """A newcomer moves fast, and a regular slowly, because the deal decides many a game."""
    step = max(10, 1200 / (games_before + 30))
    # Each peasant is half of their side's strength, and so answers for half of the result.
    return step * surprise if is_landlord else -step * surprise / 2
