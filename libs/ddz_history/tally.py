"""What a game adds to its players' totals and to its day's. No I/O: each class is a table's row."""

from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import NamedTuple

from ddz_engine import Chips, Seat
from ddz_history.periods import day_of, week_of
from ddz_history.rating import (
    FIRST_RATING,
    NEWCOMER_GAMES,
    LandlordEdge,
    rating_change,
    surprise_of,
)
from ddz_protocol.public.frames import PastPlay
from ddz_protocol.public.records import GameRecord


class FinishedGame(NamedTuple):
    record: GameRecord
    # The record as it was filed, with any field that this release does not know.
    text: str
    # By seat; a bot's is empty.
    players: list[str]
    # Those of them who have no account any more.
    deleted: list[str]

    @property
    def is_whole(self) -> bool:
        has_landlord = self.record.landlord in range(3) or not self.is_for_chips
        return has_landlord and len(self.players) == len(self.record.deltas) == 3

    @property
    def is_for_chips(self) -> bool:
        return self.record.reason == "played" and not self.record.practice

    @property
    def is_rated(self) -> bool:
        return self.is_for_chips and all(self.players)

    @property
    def accounts(self) -> dict[Seat, str]:
        seated = enumerate(self.players)
        return {seat: player for seat, player in seated if player and player not in self.deleted}


@dataclass
class PlayerTotals:
    """Of games for chips, apart from `last_day`."""

    id: str
    last_day: int = 0
    rating: float = FIRST_RATING
    rated_games: int = 0
    rated_wins: int = 0
    rated_at: int = 0
    # The week of their latest rated game, and what they did in it.
    week: int = 0
    week_games: int = 0
    week_wins: int = 0
    week_gain: float = 0
    landlord_games: int = 0
    landlord_wins: int = 0
    peasant_games: int = 0
    peasant_wins: int = 0
    chips: Chips = 0
    bombs: int = 0
    springs: int = 0
    best_win: Chips = 0
    best_win_game: str = ""
    best_win_at: int = 0
    # Rated games won against a side of newcomers only.
    newcomer_wins: int = 0
    # When an operator did so, or 0.
    banned_at: int = 0
    cleared_at: int = 0

    def count(self, record: GameRecord, seat: Seat, bombs: int) -> None:
        delta = record.deltas[seat]
        won = delta > 0
        if seat == record.landlord:
            self.landlord_games += 1
            self.landlord_wins += won
        else:
            self.peasant_games += 1
            self.peasant_wins += won
        self.chips += delta
        self.bombs += bombs
        self.springs += won and record.spring is not None
        if delta > self.best_win:
            self.best_win = delta
            self.best_win_game, self.best_win_at = record.table, record.finished_at

    def rate(self, change: float, won: bool, finished_at: int, zone: tzinfo) -> None:
        self.rating += change
        self.rated_at = finished_at
        self.rated_games += 1
        self.rated_wins += won
        if (week := week_of(finished_at, zone)) > self.week:
            self.week, self.week_games, self.week_wins, self.week_gain = week, 0, 0, 0
        self.week_games += 1
        self.week_wins += won
        self.week_gain += change

    def take_back(self, change: float, won: bool, finished_at: int, zone: tzinfo) -> None:
        """Undoes `rate`."""
        self.rating -= change
        self.rated_games -= 1
        self.rated_wins -= won
        self.newcomer_wins = min(self.newcomer_wins, self.rated_wins)
        if week_of(finished_at, zone) == self.week:
            self.week_games -= 1
            self.week_wins -= won
            self.week_gain -= change

    def clear_rating(self, at: int) -> None:
        self.rating, self.cleared_at = FIRST_RATING, at
        self.rated_games = self.rated_wins = self.newcomer_wins = 0
        self.week_games = self.week_wins = self.week_gain = 0


@dataclass
class DayTotals:
    day: int
    players: int = 0
    games: int = 0
    games_for_chips: int = 0
    rated_games: int = 0
    chips_won: Chips = 0
    # What bots won for the house.
    house_chips: Chips = 0


@dataclass
class SeatTaken:
    player: str
    game: str
    seat: Seat
    finished_at: int
    # After the game, if it was rated.
    rating: int | None = None
    rating_change: int | None = None


@dataclass
class DailyRating:
    """After a player's last rated game of a day. It is noted when they play on a later one."""

    player: str
    day: int
    finished_at: int
    rating: int


@dataclass
class Tally:
    """Starts with the stored rows that some games touch, and ends with the rows to store."""

    players: dict[str, PlayerTotals] = field(default_factory=dict)
    days: dict[int, DayTotals] = field(default_factory=dict)
    edges: dict[str, LandlordEdge] = field(default_factory=dict)
    seats: list[SeatTaken] = field(default_factory=list)
    daily_ratings: dict[tuple[str, int], DailyRating] = field(default_factory=dict)
    zone: tzinfo = UTC

    def add(self, game: FinishedGame) -> None:
        record, today = game.record, self._day(day_of(game.record.finished_at, self.zone))
        people = {seat: self._player(player) for seat, player in game.accounts.items()}
        today.games += 1
        if game.is_for_chips:
            today.games_for_chips += 1
            today.rated_games += game.is_rated
            for player, delta in zip(game.players, record.deltas, strict=True):
                today.chips_won += max(0, delta)
                today.house_chips += 0 if player else delta
        bombers = _seats_that_bombed(record)
        changes = self._rating_changes(record, people) if game.is_rated else {}
        for seat, totals in people.items():
            taken = SeatTaken(totals.id, record.table, seat, record.finished_at)
            self.seats.append(taken)
            if today.day > totals.last_day:
                totals.last_day = today.day
                today.players += 1
            if game.is_for_chips:
                totals.count(record, seat, bombers.count(seat))
            if seat in changes:
                self._rate(totals, taken, changes[seat], won=record.deltas[seat] > 0)

    def _rate(self, totals: PlayerTotals, taken: SeatTaken, change: float, won: bool) -> None:
        before, day = round(totals.rating), day_of(totals.rated_at, self.zone)
        if totals.rated_games and day < day_of(taken.finished_at, self.zone):
            self.daily_ratings[totals.id, day] = DailyRating(
                totals.id, day, totals.rated_at, before
            )
        totals.rate(change, won, taken.finished_at, self.zone)
        taken.rating = round(totals.rating)
        taken.rating_change = taken.rating - before

    def _rating_changes(
        self, record: GameRecord, people: dict[Seat, PlayerTotals]
    ) -> dict[Seat, float]:
        assert record.landlord is not None
        edge = self.edges.setdefault(record.mode, LandlordEdge(record.mode))
        ratings = [people[seat].rating if seat in people else FIRST_RATING for seat in range(3)]
        landlord = ratings.pop(record.landlord) + edge.points
        surprise = surprise_of(record.winner == "landlord", landlord, ratings)
        changes = {}
        for seat, totals in people.items():
            if _faces_only_newcomers(seat, record.landlord, people):
                if totals.newcomer_wins >= NEWCOMER_GAMES:
                    continue
                totals.newcomer_wins += record.deltas[seat] > 0
            changes[seat] = rating_change(surprise, seat == record.landlord, totals.rated_games)
        # Only fully rated games count, or thrown ones would change the role's worth for everybody.
        if len(changes) == len(people):
            edge.learn(surprise)
        return changes

    def _player(self, player: str) -> PlayerTotals:
        return self.players.get(player) or self.players.setdefault(player, PlayerTotals(player))

    def _day(self, day: int) -> DayTotals:
        return self.days.setdefault(day, DayTotals(day))


def _faces_only_newcomers(seat: Seat, landlord: Seat, people: dict[Seat, PlayerTotals]) -> bool:
    """An account that has been deleted is not among `people`, and counts as a newcomer."""
    return all(
        totals.rated_games < NEWCOMER_GAMES
        for other, totals in people.items()
        if (other == landlord) != (seat == landlord)
    )


def _seats_that_bombed(record: GameRecord) -> list[Seat]:
    """One for each bomb or rocket."""
    plays = [move for move in record.history if isinstance(move, PastPlay)] if record.bombs else []
    return [play.seat for play in plays if _is_bomb_or_rocket(play)]


def _is_bomb_or_rocket(play: PastPlay) -> bool:
    # Not by `classify`, which would cost more than all else here.
    if len(play.cards) == 4:
        return len(set(play.stands_for or [card[:1] for card in play.cards])) == 1
    return play.cards in (("BJ", "RJ"), ("RJ", "BJ"))
