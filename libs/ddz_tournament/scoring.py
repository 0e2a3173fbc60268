"""From the deals that have been played to the standings."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import chain, pairwise
from math import fsum
from typing import Protocol

_MISSED_PERCENT = 40.0
_AVERAGE_PERCENT = 50.0
# Means that are equal can differ in a float's last digits.
_DIGITS = 8


class Game(Protocol):
    """Both are by seat. A bot's id is empty."""

    @property
    def players(self) -> Sequence[str]: ...
    @property
    def scores(self) -> Sequence[int]: ...


@dataclass(frozen=True)
class Deal:
    """One deal of one round, at all the tables where it counts."""

    round: int
    games: Sequence[Game]
    # Those whose game was aborted, or is still to end. Anybody else without one has missed it.
    excused: Set[str] = frozenset()


@dataclass
class Placing:
    player: str
    # Chips, or in duplicate a percentage.
    score: float
    # The sum of the deals' scores.
    total: int
    # The score of each round in which a deal counts for them.
    rounds: dict[int, float]
    # How many deals they have played.
    played: int
    rank: int = 1


def shares_by_score(scores: Sequence[int]) -> dict[int, float]:
    """For one seat of a duplicate deal, given what it scored at each table. In percent."""
    shares, beaten, others = {}, 0, len(scores) - 1
    for score, tables in sorted(Counter(scores).items()):
        points = 2 * beaten + tables - 1
        shares[score] = 100 * points / (2 * others) if others else _AVERAGE_PERCENT
        beaten += tables
    return shares


def shares_by_seat(games: Sequence[Game]) -> list[dict[int, float]]:
    return [shares_by_score([game.scores[seat] for game in games]) for seat in range(3)]


def standings(entrants: Iterable[str], deals: Iterable[Deal], is_duplicate: bool) -> list[Placing]:
    """Best first. Those who share a rank stay in the order given."""
    cards = {player: _Card() for player in entrants}
    for deal in deals:
        if deal.games:
            _mark(cards, deal, is_duplicate)
    placings = [card.placing(player, is_duplicate) for player, card in cards.items()]
    placings.sort(key=lambda one: (-one.score, -one.total))
    for place, (ahead, one) in enumerate(pairwise(placings), 2):
        is_tied = (one.score, one.total) == (ahead.score, ahead.total)
        one.rank = ahead.rank if is_tied else place
    return placings


class _Card:
    """One entrant's marks by round: a deal's score or share, or None for a missed duplicate."""

    def __init__(self) -> None:
        self.marks: dict[int, list[float | None]] = {}
        self.total = self.played = 0

    def add(self, round: int, mark: float | None, chips: int) -> None:
        self.marks.setdefault(round, []).append(mark)
        self.total += chips

    def placing(self, player: str, is_duplicate: bool) -> Placing:
        every = list(chain.from_iterable(self.marks.values()))
        own = [mark for mark in every if mark is not None]
        missed = min(_MISSED_PERCENT, fsum(own) / len(own)) if own else _MISSED_PERCENT

        def score_of(marks: list[float | None]) -> float:
            added = fsum(missed if mark is None else mark for mark in marks)
            if not is_duplicate:
                return added
            return round(added / len(marks), _DIGITS) if marks else _AVERAGE_PERCENT

        rounds = {number: score_of(marks) for number, marks in self.marks.items()}
        return Placing(player, score_of(every), self.total, rounds, self.played)


def _mark(cards: dict[str, _Card], deal: Deal, is_duplicate: bool) -> None:
    shares = shares_by_seat(deal.games) if is_duplicate else None
    missing = cards.keys() - deal.excused
    for game in deal.games:
        for seat, (player, chips) in enumerate(zip(game.players, game.scores, strict=True)):
            if card := cards.get(player):
                card.add(deal.round, shares[seat][chips] if shares else chips, chips)
                card.played += 1
                missing.discard(player)
    lowest = min(min(game.scores) for game in deal.games)
    for player in missing:
        cards[player].add(deal.round, *((None, 0) if is_duplicate else (lowest, lowest)))
