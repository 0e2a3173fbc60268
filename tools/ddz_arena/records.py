"""An arena's game, written down as a server would record it."""

from dataclasses import dataclass, field
from time import time

from msgspec import UNSET
from msgspec.json import encode

from ddz_ai.levels import STYLES
from ddz_engine import Card, Game, Move
from ddz_protocol.moves import recorded_move
from ddz_protocol.public.records import GameRecord, RecordedSeat


def _now() -> int:
    return round(time() * 1000)


@dataclass
class PlayedGame:
    deck: list[Card]
    cut: Card
    names: list[str]  # By seat.
    moves: list[Move] = field(default_factory=list)
    milliseconds: list[int] = field(default_factory=list)
    started_at: int = field(default_factory=_now)

    def add(self, move: Move, seconds: float) -> None:
        self.moves.append(move)
        self.milliseconds.append(round(seconds * 1000))

    def record(self, end: Game, table: str) -> bytes:
        """It counts as a practice game, since no chips move."""
        result = end.result()
        timed = zip(self.moves, self.milliseconds, strict=True)
        record = GameRecord(
            table=table,
            room="arena",
            started_at=self.started_at,
            finished_at=_now(),
            bids=end.mode.bids,
            mode=end.mode.name,
            cap=end.mode.cap,
            open_hand=end.mode.open_hand,
            wild=end.wild,
            practice=True,
            seats=tuple(map(_seat_of, self.names)),
            deck=tuple(self.deck),
            cut=self.cut,
            history=tuple(recorded_move(move, "bot", ms) for move, ms in timed),
            landlord=end.landlord,
            stake=end.stake or None,
            kitty=end.kitty,
            reason=result.reason,
            winner=result.winner,
            spring=result.spring,
            bombs=end.bombs,
            multiplier=result.multiplier,
            scores=result.scores,
            hands=end.hands,
        )
        return encode(record)


def _seat_of(name: str) -> RecordedSeat:
    return RecordedSeat(name, bot=True, level=next((one for one in STYLES if one == name), UNSET))
