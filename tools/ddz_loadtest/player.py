"""A simulated player: whole legal games, as cheaply as they can be played, checked as they go."""

import asyncio
import random
import time
from time import perf_counter
from typing import Any

from ddz_client import MissedEventError, PlayerState, Table
from ddz_engine import (
    Bid,
    Double,
    Move,
    Pass,
    PlayCards,
    legal_plays,
    pick_cards,
    play_in,
    ranks_of,
    wild_plays,
)
from ddz_loadtest.api import ApiError
from ddz_loadtest.visitor import RETRY_SECONDS, SharedByVisitors, Visitor

_STUCK_SECONDS = 15
_SENT_AGAIN = ("unavailable", "rate_limited")


def plain_move(table: Table) -> Move:
    """The top bid; the lowest rank when leading; otherwise some play that beats, if any does.

    Where they may, one seat robs, one doubles and one shows its hand. More would soon ruin players.
    """
    if table.phase == "bidding":
        view = table.view()
        has_been_robbed = view.stake > view.room_bids[-1]
        return Bid(table.seat, 0 if has_been_robbed else view.legal_bids[-1])
    if table.phase == "doubling":
        return Double(
            table.seat, table.seat == 0, table.open_hand and table.seat == table.landlord == 1
        )
    hand, last = table.hand, table.play_to_beat
    if last is None:
        return PlayCards(table.seat, tuple(card for card in hand if card[0] == hand[0][0]))
    if table.wild:
        answers = wild_plays(ranks_of(hand), table.wild, play_in(last, table.wild))
        return answers[0].move(table.seat, hand) if answers else Pass(table.seat)
    plays = legal_plays(ranks_of(hand), ranks_of(last.cards))
    return PlayCards(table.seat, pick_cards(hand, plays[0].ranks)) if plays else Pass(table.seat)


class Player(Visitor):
    def __init__(self, shared: SharedByVisitors, number: int) -> None:
        super().__init__(shared, number)
        self.state = PlayerState()
        self._drops = random.random() < shared.workload.drop_share
        # What the deltas of their games add up to.
        self._balance = 0
        self._paid_for: str | None = None
        self._requests = 0
        self._pending: dict[str, Any] | None = None
        self._sent_at = self._joined_at = self._opened_at = 0.0
        self._thinking: asyncio.TimerHandle | None = None
        self._stuck_at = float("inf")
        # The table and turn whose move this player expects to see next, and when it is due.
        self._awaited_turn: tuple[str, int] | None = None
        self._move_due_at = float("inf")
        self._drop_at_turn = -1
        self._checking: set[asyncio.Task[None]] = set()

    @property
    def holds_table(self) -> bool:
        return self.state.status == "playing" and bool(self.state.table) and self._seat == 0

    @property
    def _seat(self) -> int:
        return self.state.table.seat if self.state.table else -1

    def wind_down(self) -> None:
        if self.state.status == "queued" and self._pending is None:
            self._act()

    def check_not_stuck(self, now: float) -> None:
        if self.state.status == "playing" and now > self._stuck_at and self._socket:
            self._stuck_at = float("inf")
            self._violation("stuck table")

    def report_unfinished(self) -> None:
        self._violation("game never ended", f"still {self.state.status}")

    def _violation(self, what: str, detail: str = "", table: str | None = None) -> None:
        table = table or (self.state.table.id if self.state.table else self._paid_for)
        self._shared.tally.add_violation(what, self._id, table, detail)

    async def _visit(self, account: dict[str, Any]) -> None:
        self._balance = account["balance"]
        await super()._visit(account)
        await self._check_balance()

    def _take(self, frame: dict[str, Any]) -> None:
        kind, before = frame["type"], self.state.table
        try:
            self.state.apply(frame)
        except MissedEventError as missed:
            self._violation("gap in seq", str(missed))
            self._drop()
            return
        if "seq" in frame:
            self._take_table_frame(frame, before)
        elif kind == "welcome":
            super()._take(frame)
            self._take_welcome(frame)
            if frame["state"] == "playing":
                self._expect_table()
                return
        elif kind == "ok" and not frame.get("re"):
            return  # It answers a ping.
        if self._pending and frame.get("re") == self._pending["id"]:
            self._take_answer(frame, self._pending)
        if self._pending is None and self._thinking is None:
            self._act()

    def _take_table_frame(self, frame: dict[str, Any], before: Table | None) -> None:
        tally, upcoming = self._shared.tally, frame["next"]
        ms_left = upcoming["ms_left"] if upcoming else 0
        self._stuck_at = perf_counter() + ms_left / 1000 + _STUCK_SECONDS
        if upcoming:
            self._await_turn((frame["table"], upcoming["turn"]))
        if frame["type"] == "table":
            if before is None or before.id != frame["table"]:
                self._note_seated(frame)
                self._opened_at = time.time()
                self._drop_at_turn = random.randrange(30) if self._drops else -1
            else:
                self._count_turns_lost_unseen(before, frame)
        elif frame["type"] == "finished":
            self._await_turn(None)
            self._balance += frame["deltas"][self._seat]
            self._paid_for = frame["table"]
            tally.games += self._seat == 0
            if frame["reason"] == "aborted":
                self._violation("aborted game")
        elif frame.get("by", "player") != "player" and frame["seat"] == self._seat:
            tally.lost_turns += 1
            tally.timeouts += frame["by"] == "timeout"
        if upcoming and upcoming["turn"] == self._drop_at_turn:
            self._drop_at_turn = -1
            self._drop()

    def _note_seated(self, table: dict[str, Any]) -> None:
        self._shared.tally.seating.record((perf_counter() - self._joined_at) * 1000)

    def _await_turn(self, turn: tuple[str, int] | None) -> None:
        """A pause lasts from when a move was due until this player sees that the game went on."""
        if turn == self._awaited_turn:
            return
        now, tally = perf_counter(), self._shared.tally
        tally.longest_pause_ms = max(tally.longest_pause_ms, (now - self._move_due_at) * 1000)
        thinking = self._shared.pacing.most_seconds_to_think(*turn) if turn else float("inf")
        self._awaited_turn, self._move_due_at = turn, now + thinking

    def _count_turns_lost_unseen(self, before: Table, snapshot: dict[str, Any]) -> None:
        unseen = snapshot["history"][len(before.history) :]
        made = sum(move["seat"] == self._seat for move in unseen)
        asked_for = bool(self._pending and "turn" in self._pending)
        self._shared.tally.lost_turns += max(0, made - asked_for)

    def _expect_table(self) -> None:
        self.state.status = "playing"
        self._stuck_at = perf_counter() + _STUCK_SECONDS

    def _take_welcome(self, frame: dict[str, Any]) -> None:
        if (ended := frame["last_game"]) != self._paid_for:
            self._await_turn(None)
            balance = frame["player"]["balance"]
            check = asyncio.create_task(self._check_missed_game(ended, balance - self._balance))
            self._checking.add(check)
            check.add_done_callback(self._checking.remove)
            self._paid_for, self._balance = ended, balance
        if self._pending and "table" in self._pending:
            self._send_pending()
        else:
            self._pending = None

    def _take_answer(self, frame: dict[str, Any], request: dict[str, Any]) -> None:
        tally, code = self._shared.tally, frame.get("code")
        if code in _SENT_AGAIN:
            tally.refused(request["type"], code)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._send_pending)
            return
        self._pending = None
        if code is None:
            ms = (perf_counter() - self._sent_at) * 1000
            tally.answered(request["type"], ms)
            if "turn" in request:
                tally.moves += 1
                tally.latency.record(ms)
        elif code == "already_seated" and request["type"] == "cancel":
            self._expect_table()
        else:
            tally.refused(request["type"], code)
            if request["type"] == "join":
                self._leave()

    def _act(self) -> None:
        state, shared = self.state, self._shared
        if state.status == "playing":
            if (table := state.table) and table.my_turn and shared.pacing.think_seconds:
                fewest_cards = min(seat["cards_left"] for seat in table.seats)
                turn = table.turn or 0
                delay = shared.pacing.seconds_to_think(
                    table.id, turn, self._opened_at, fewest_cards
                )
                self._thinking = asyncio.get_running_loop().call_later(delay, self._move)
            else:
                self._move()
        else:
            self._act_in_lobby()

    def _act_in_lobby(self) -> None:
        state, shared = self.state, self._shared
        if shared.winding_down and state.status == "queued":
            self._ask({"type": "cancel"})
        elif shared.winding_down:
            self._leave()
        elif state.status == "idle":
            self._joined_at = perf_counter()
            entropy = random.randbytes(32).hex()
            self._ask({"type": "join", "room": shared.workload.room, "entropy": entropy})

    def _move(self) -> None:
        table, was_thinking = self.state.table, self._thinking is not None
        self._thinking = None
        if self.state.status != "playing" and was_thinking:
            self._act()
        elif table and table.my_turn and self._socket and not self._away:
            self._ask(table.request_for(plain_move(table)))

    def _ask(self, request: dict[str, Any]) -> None:
        self._requests += 1
        request["id"] = str(self._requests)
        self._pending, self._sent_at = request, perf_counter()
        self._send_pending()

    def _send_pending(self) -> None:
        if self._pending and self._socket:
            self._socket.send(self._pending)

    async def _check_missed_game(self, table: str, paid: int) -> None:
        """Compares what a game that ended unseen has paid with the delta in its record."""
        try:
            history = await self._get("/api/me/games")
        except ApiError:
            history = {"games": []}
        game = next((game for game in history["games"] if game["table"] == table), None)
        if game is None:
            # Out of reach, or expired. That is no sign of a wrong balance.
            self._shared.tally.errors["game left unchecked"] += 1
            return
        self._shared.tally.games += game["seat"] == 0
        if (delta := game["deltas"][game["seat"]]) != paid:
            self._violation("balance differs from deltas", f"paid {paid}, not {delta}", table)

    async def _check_balance(self) -> None:
        await asyncio.gather(*self._checking)
        balance = (await self._get("/api/me"))["balance"]
        if balance != self._balance:
            self._violation("balance differs from deltas", f"has {balance}, not {self._balance}")
