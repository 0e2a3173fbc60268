"""A table as a seat or a watcher knows it, from a `table` frame and the events after it. No I/O."""

from ddz_client.frames import Frame
from ddz_engine import (
    RANKS,
    Bid,
    Card,
    Chips,
    Double,
    ModeName,
    Move,
    Pass,
    Phase,
    PlayCards,
    Seat,
    SeatView,
    sort_cards,
)


class MissedEventError(Exception):
    """An event is not the next one, so only a new `table` frame can be trusted."""


def move_of(frame: Frame) -> Move | None:
    """The engine's move for an event or an entry of `history`; None if it is no move."""
    match frame["type"]:
        case "bid":
            return Bid(frame["seat"], frame["amount"])
        case "doubled":
            return Double(frame["seat"], frame["on"], frame.get("open", False))
        case "played":
            return PlayCards(frame["seat"], tuple(frame["cards"]), frame.get("as"))
        case "passed":
            return Pass(frame["seat"])
    return None


class PublicTable:
    """All that a watcher sees."""

    def __init__(self, frame: Frame) -> None:
        self.id: str = frame["table"]
        self.seq: int = frame["seq"]
        self.room: str = frame["room"]
        self.bids: tuple[Chips, ...] = tuple(frame["bids"])
        self.mode: ModeName = frame.get("mode", "classic")
        self.cap: int | None = frame.get("cap")
        self.open_hand: bool = frame.get("open_hand", False)
        """Whether the landlord may show the hand."""
        shown = frame.get("shown")
        self.shown: tuple[Card, ...] | None = None if shown is None else sort_cards(shown)
        """What the landlord holds, once they have shown it."""
        self.wild: str | None = frame.get("wild")
        self.practice: bool = frame.get("practice", False)
        self.tournament: Frame | None = frame.get("tournament")
        """Its `id` and `scoring`, and this game's `round`, `deal` and table `number`."""
        self.seats: list[Frame] = [dict(seat) for seat in frame["seats"]]
        self.phase: Phase = frame["phase"]
        self.landlord: Seat | None = frame["landlord"]
        self.kitty: tuple[Card, ...] | None = sort_cards(frame["kitty"] or ()) or None
        self.multiplier: int = frame["multiplier"]
        self.history: list[Move] = [move for past in frame["history"] if (move := move_of(past))]
        self.finished: Frame | None = None
        """The `finished` event, once it has come."""
        self.watchers = 0
        self._next: Frame | None = frame["next"]

    @property
    def turn(self) -> int | None:
        """The number that a move must quote; None while nobody is to move."""
        return self._next["turn"] if self._next else None

    @property
    def to_move(self) -> Seat | None:
        return self._next["seat"] if self._next else None

    @property
    def doubled(self) -> set[Seat]:
        """The seats that have doubled, in the modes "rob" and "wild"."""
        return {move.seat for move in self.history if isinstance(move, Double) and move.on}

    def apply(self, event: Frame) -> None:
        """Take in this table's next event. One of an unknown type only moves `seq` and `next`."""
        if event["seq"] != self.seq + 1:
            raise MissedEventError(f"event {event['seq']} came after {self.seq}")
        self.seq = event["seq"]
        self._next = event.get("next", self._next)
        if move := move_of(event):
            self.history.append(move)
        match event["type"]:
            case "landlord":
                self.phase = "playing" if self.mode == "classic" else "doubling"
                self.landlord, self.wild = event["seat"], event.get("wild")
                self.kitty = sort_cards(event["kitty"])
                self.seats[event["seat"]]["cards_left"] += len(self.kitty)
            case "doubled" if event["seat"] == self.landlord:
                self.phase = "playing"
                self.shown = sort_cards(event["hand"]) if event.get("open") else None
            case "played":
                self.multiplier = event["multiplier"]
                self.seats[event["seat"]]["cards_left"] -= len(event["cards"])
                if self.shown:
                    self.shown = tuple(card for card in self.shown if card not in event["cards"])
            case "seat":
                self.seats[event["seat"]].update(online=event["online"], autoplay=event["autoplay"])
            case "finished":
                self.phase, self.finished = "finished", event

    @property
    def play_to_beat(self) -> PlayCards | None:
        """None before the play begins, and for a lead."""
        if self.phase != "playing":
            return None
        # A play further back than this has been passed twice, and its player leads again.
        recent = reversed(self.history[-2:])
        return next((move for move in recent if isinstance(move, PlayCards)), None)


class Table(PublicTable):
    """With one seat's hand."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.seat: Seat = frame["seat"]
        self.hand: tuple[Card, ...] = sort_cards(frame["hand"])

    @property
    def my_turn(self) -> bool:
        return self.to_move == self.seat

    def apply(self, event: Frame) -> None:
        super().apply(event)
        if event["type"] == "landlord" and event["seat"] == self.seat:
            self.hand = sort_cards([*self.hand, *event["kitty"]])
        elif event["type"] == "played" and event["seat"] == self.seat:
            self.hand = tuple(card for card in self.hand if card not in event["cards"])

    def view(self) -> SeatView:
        """What a strategy such as `ddz_ai.choose_move` decides from."""
        to_beat = self.play_to_beat
        return SeatView(
            seat=self.seat,
            room_bids=self.bids,
            phase=self.phase,
            hand=self.hand,
            cards_left=tuple(seat["cards_left"] for seat in self.seats),
            landlord=self.landlord,
            kitty=self.kitty,
            stake=max((move.amount for move in self.history if isinstance(move, Bid)), default=0),
            multiplier=self.multiplier,
            last_play="".join(sorted(to_beat.ranks, key=RANKS.index)) if to_beat else None,
            last_seat=to_beat.seat if to_beat else None,
            history=tuple(self.history),
            mode=self.mode,
            cap=self.cap,
            wild=self.wild,
            open_hand=self.open_hand,
            shown=self.shown,
        )

    def request_for(self, move: Move) -> Frame:
        """The request that makes this move on the present turn."""
        place = {"table": self.id, "turn": self.turn}
        match move:
            case Bid():
                return {"type": "bid", **place, "amount": move.amount}
            case Double():
                opening = {"open": True} if move.open else {}
                return {"type": "double", **place, "on": move.on, **opening}
            case PlayCards():
                meant = {} if move.stands_for is None else {"as": move.stands_for}
                return {"type": "play", **place, "cards": list(move.cards), **meant}
            case Pass():
                return {"type": "pass", **place}
        raise TypeError(f"a move is a Bid, Double, PlayCards or Pass, not {move!r}")
