"""Moves a tournament on by one step. It is pure: the director loads and commits."""

from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from random import Random

from msgspec.structs import replace

from ddz_engine import commitment_of
from ddz_protocol.messages import to_text
from ddz_store.home.tournaments.heads import HeadChange, WaitingDeal
from ddz_store.home.tournaments.steps import Situation
from ddz_store.proofs import new_secret
from ddz_tournament_state.book import Pairing, Result, Slot, read_result
from ddz_tournament_state.head import Head
from ddz_tournament_state.making import MOST_MS_OPEN, first_change

# Time to look at a game's result, or at a duplicate deal's comparison; but no more than the break.
_PAUSE_MS = {"chips": 8_000, "duplicate": 15_000}
# Results make a tournament due. This look finds a game that will never have one.
_LOOK_AGAIN_MS = 10_000
_PERIODS = {"daily": timedelta(days=1), "weekly": timedelta(weeks=1)}


@dataclass
class Step:
    """Changes the head in place. `change` then stores it."""

    head: Head
    situation: Situation
    random: Random
    zone: tzinfo

    def __post_init__(self) -> None:
        self._stored = self.situation.head
        self.now = self._stored.now
        self._deals: list[WaitingDeal] = []
        self._secret: str | None = None
        self._key: str | None = None
        self._pairing: str | None = None

    def advance(self) -> None:
        """All but `seat_round` and `show_deal`, for which more has to be read first."""
        head, situation = self.head, self.situation
        if head.stage == "open":
            self._wait_for_start()
        elif head.phase == "closing":
            self._close()
        elif head.is_over:
            return
        elif not situation.secret:
            head.end("restored", self._stored)
        elif head.phase == "playing":
            self._take_results()
        elif head.phase == "waiting" and head.next_at <= self.now and situation.may_open_tables:
            # A step of its own, so that all who joined before it are there to be paired.
            head.round, head.phase, head.tables = head.round + 1, "pairing", 0
            head.earlier_round_at, head.round_at = head.round_at, self.now

    def seat_round(self, pairing: Pairing, mix: str) -> None:
        self._pairing, self._key = to_text(pairing), mix
        self.head.tables = len(pairing.tables)
        self._deal_at_all(pairing.tables, 1, self.now)
        if not pairing.tables:
            self._end_round()

    def show_deal(self, pairing: Pairing) -> None:
        """Once the records of a duplicate deal have been filed."""
        head = self.head
        head.shown = head.taken
        if head.deal < head.deals:
            self._deal_at_all(pairing.tables, head.deal + 1, self.now + self._pause_ms)
        else:
            self._end_round()

    def change(self) -> HeadChange:
        head, stored = self.head, self._stored
        successor = None
        if head.repeats and not head.next and head.stage != "open" and head.ending != "called_off":
            successor = first_change(self._next_in_series(_PERIODS[head.repeats]), self.random)
            head.next = successor.id
        change = head.change(stored.version, self.random, self._due())
        change.changes, change.successor, change.deals = stored.changes, successor, self._deals
        change.secret, change.key, change.pairing = self._secret, self._key, self._pairing
        return change

    @property
    def _pause_ms(self) -> int:
        return min(self.head.break_ms, _PAUSE_MS[self.head.scoring])

    @property
    def _open_until(self) -> int:
        return self.head.starts_at or self.head.created_at + MOST_MS_OPEN

    def _wait_for_start(self) -> None:
        head, entrants = self.head, self._stored.entrants
        if not self.situation.secret:
            self._secret = new_secret(self.random)
            head.commitment = commitment_of(self._secret)
        elif entrants >= head.size:
            head.start(self._stored)
        elif self._stored.wall_time >= self._open_until:
            if head.starts_at and entrants >= 2:
                head.start(self._stored)
            else:
                head.end("too_few" if head.starts_at else "lapsed", self._stored)

    def _deal_at_all(self, tables: list[list[str]], deal: int, at: int) -> None:
        head = self.head
        head.phase, head.deal, head.next_at, head.tables_playing = "playing", deal, at, len(tables)
        for number, (first, second, third) in enumerate(tables, 1):
            slot = Slot(head.round, deal, number, (first, second, third))
            self._deals.append(WaitingDeal(at, to_text(slot)))

    def _take_results(self) -> None:
        head = self.head
        for result in self._new_results():
            slot = result.slot
            if head.is_duplicate or slot.deal == head.deals:
                head.tables_playing -= 1
            else:
                at = result.at + (self._pause_ms if result.table else 0)
                self._deals.append(WaitingDeal(at, to_text(replace(slot, deal=slot.deal + 1))))
        if head.tables_playing <= 0:
            if head.is_duplicate:
                head.phase = "showing"
            else:
                self._end_round()

    def _new_results(self) -> list[Result]:
        results = list(map(read_result, self.situation.results))
        self.head.taken += len(results)
        self.head.has_counted_game |= any(one.counts for one in results)
        return results

    def _end_round(self) -> None:
        head = self.head
        if head.round == head.rounds:
            head.end("played", self._stored)
            head.phase, head.secret = "ended", self.situation.secret
        else:
            head.phase, head.next_at = "waiting", self.now + head.break_ms

    def _close(self) -> None:
        head, situation = self.head, self.situation
        self._new_results()
        if not (situation.live_games or situation.withheld_records or situation.has_more_results):
            head.phase, head.secret = "ended", situation.secret
            # A restore has lost the records that were withheld, so their deal does not count.
            head.shown = head.taken if situation.secret else head.shown

    def _due(self) -> int:
        head = self.head
        if head.stage == "open":
            return self.now + self._open_until - self._stored.wall_time
        if head.phase == "waiting":
            return head.next_at
        is_waiting_for_games = head.phase == "playing" or self.situation.live_games
        return self.now + _LOOK_AGAIN_MS if is_waiting_for_games else self.now

    def _next_in_series(self, period: timedelta) -> Head:
        now = self._stored.wall_time
        # In the server's zone, so that it keeps its hour when the clocks change.
        at = datetime.fromtimestamp(self._open_until / 1000, self.zone) + period
        while at.timestamp() * 1000 <= now:
            at += period
        return self.head.again(created_at=now, starts_at=round(at.timestamp() * 1000))
