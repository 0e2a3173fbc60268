"""What the players see: every frame checked, every wait measured, every answered move noted."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from time import monotonic

from tests.harness.frame_checker import MOVES, FrameChecker


@dataclass
class Seen:
    """By the whole crowd, during one fault."""

    # When the part that was away came back. Waits are counted from then at the earliest.
    back_at: float = 0
    # From a move's first sending until each of the three has its event, as (sent, seen).
    waits: list = field(default_factory=list)
    # From when a timeout or bot move was due until it was seen.
    due_waits: list = field(default_factory=list)
    # For each turn that an attentive player lost, what happened when.
    lost_turns: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    close_codes: Counter = field(default_factory=Counter)

    @property
    def longest_pause(self):
        return self._longest(self.waits)

    @property
    def longest_lateness(self):
        return self._longest(self.due_waits)

    def _longest(self, waits):
        return max([0, *(end - max(start, self.back_at) for start, end in waits)])


class Testimony(logging.Handler):
    """Shared by all witnesses. As a log handler, it learns close codes from the client."""

    def __init__(self, bot_delay):
        super().__init__()
        self.bot_delay = bot_delay
        self.seen = Seen()
        self.first_sent = {}
        self.answered = {}
        self._undone = set()
        self.heard_at = {}
        self.results = {}
        self.autoplay_at = {}
        # Seats whose player is meant to let the clock run.
        self.absent_seats = set()
        self.signed_up = set()
        # Where Redis is meant to lose writes, losses are counted. Otherwise the first one fails.
        self.may_lose = False
        self.losses = Counter()

    def note_sending(self, table, turn):
        if (table, turn) in self._undone or (table, turn) not in self.first_sent:
            self.first_sent[table, turn] = monotonic()
            self._undone.discard((table, turn))
        # Where Redis lost moves, the first is timed from its first sending. Those after it are
        # new moves, or their waits would include all the thinking that comes before them.
        if self.may_lose and self.answered.pop((table, turn), None):
            self._undone.add((table, turn + 1))

    def lose(self, kind, count=1):
        assert self.may_lose or not count, f"{count} {kind} that a client saw were lost"
        if count:
            self.losses[kind] += count

    def emit(self, record):
        if record.msg.startswith("reconnecting"):
            close = getattr(record.args[0], "rcvd", None)
            self.seen.close_codes[close.code if close else 1006] += 1


class Witness(FrameChecker):
    def __init__(self, testimony, attentive):
        super().__init__()
        self._testimony = testimony
        self._attentive = attentive
        self._moves = {}
        self._next = None
        self._next_at = 0

    def sent(self, frame):
        super().sent(frame)
        if frame["type"] in ("bid", "play", "pass"):
            self._moves[frame["id"]] = frame
            self._testimony.note_sending(frame["table"], frame["turn"])

    def received(self, frame):
        if frame["type"] == "table" and self._testimony.may_lose and not self._at_table:
            self._start_afresh(frame)
        super().received(frame)
        testimony, kind = self._testimony, frame["type"]
        if kind == "error":
            testimony.seen.counts[frame["code"]] += 1
        elif move := self._moves.pop(frame.get("re"), None):
            testimony.answered[move["table"], move["turn"]] = move
        if kind == "table" and not self._attentive:
            testimony.absent_seats.add((frame["table"], frame["seat"]))
        if "seq" in frame:
            self._note_table_frame(frame)

    def _start_afresh(self, frame):
        game = self._game
        if game and game.id == frame["table"]:
            self._testimony.lose("moves", max(0, len(game.history) - len(frame["history"])))
        if frame["table"] in self._past_tables:
            self._testimony.lose("settlements")
        self._game = None
        self._past_tables.clear()

    def _note_table_frame(self, frame):
        testimony, kind, now = self._testimony, frame["type"], monotonic()
        seen, table = testimony.seen, frame["table"]
        is_absent = (table, frame.get("seat")) in testimony.absent_seats
        if kind in MOVES:
            testimony.heard_at[table] = now
            if frame["by"] == "player":
                seen.waits.append((testimony.first_sent[table, self._next["turn"]], now))
            elif frame["by"] == "timeout":
                seen.due_waits.append((self._next_at + self._next["ms_left"] / 1000, now))
                seen.counts["timeouts"] += 1
                if not is_absent:
                    seen.lost_turns.append(self._story_of_turn(table, now))
            else:
                seen.due_waits.append((self._next_at + testimony.bot_delay, now))
        elif kind == "seat" and frame["autoplay"]:
            testimony.autoplay_at.setdefault((table, frame["seat"]), now)
            seen.counts["put on autoplay"] += not is_absent
        elif kind == "clock":
            seen.counts["clock"] += 1
        elif kind == "finished":
            testimony.results[table] = frame
        elif kind == "table":
            bots = [seat for seat, sitter in enumerate(frame["seats"]) if sitter["bot"]]
            testimony.absent_seats.update((table, seat) for seat in bots)
            seen.lost_turns += [
                f"turn {turn} at {table} was played for its player while they were away"
                for turn, move in enumerate(frame["history"])
                if self._attentive
                and move["seat"] == frame["seat"]
                and (table, turn) not in testimony.first_sent
            ]
            seen.counts["put on autoplay"] += frame["seats"][frame["seat"]]["autoplay"]
        self._next, self._next_at = frame["next"], now

    def _story_of_turn(self, table, now):
        turn, shown_at = self._next["turn"], self._next_at
        sent_at = self._testimony.first_sent.get((table, turn))
        return (
            f"turn {turn} at {table} was shown with {self._next['ms_left']} ms left, "
            + (f"its move was sent after {sent_at - shown_at:.2f} s" if sent_at else "had no move")
            + f", and its timeout was seen after {now - shown_at:.2f} s"
        )
