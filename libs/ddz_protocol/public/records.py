"""A finished game, as filed in Redis and served by `/api/games/{table}`."""

from msgspec import UNSET, Struct, UnsetType

from ddz_engine import (
    Card,
    Chips,
    Game,
    Mismatch,
    ModeName,
    Seat,
    SeenDeal,
    find_mismatch,
    mode_named,
)
from ddz_protocol.public.frames import (
    By,
    Outcome,
    PastBid,
    PastDouble,
    PastPass,
    PastPlay,
    TournamentDeal,
)
from ddz_protocol.public.requests import BotLevel


# Each move also says who made it and how long that took, unless it was made before release 0.3.0.
class RecordedBid(PastBid):
    by: By | UnsetType = UNSET
    ms: int | UnsetType = UNSET


class RecordedDouble(PastDouble):
    by: By | UnsetType = UNSET
    ms: int | UnsetType = UNSET


class RecordedPlay(PastPlay):
    by: By | UnsetType = UNSET
    ms: int | UnsetType = UNSET


class RecordedPass(PastPass):
    by: By | UnsetType = UNSET
    ms: int | UnsetType = UNSET


RecordedMove = RecordedBid | RecordedDouble | RecordedPlay | RecordedPass


class RecordedSeat(Struct):
    name: str
    bot: bool
    avatar: int = 0
    level: BotLevel | UnsetType = UNSET  # Only a bot has one.


class GameRecord(Outcome):
    """A table whose state could not be read leaves a record with the defaults below."""

    table: str
    room: str
    finished_at: int
    started_at: int | None = None
    bids: tuple[Chips, ...] = ()
    practice: bool = False
    party: bool = False
    seats: tuple[RecordedSeat, ...] = ()
    deck: tuple[Card, ...] = ()
    cut: Card | None = None
    history: tuple[RecordedMove, ...] = ()
    landlord: Seat | None = None
    stake: Chips | None = None
    kitty: tuple[Card, ...] | None = None
    mode: ModeName = "classic"
    cap: int | None = None
    # How often three passed before the deal that is recorded.
    redeals: int = 0
    # None in other modes, and where there was no landlord.
    wild: str | None = None
    # Whether the landlord was allowed to show the hand.
    open_hand: bool = False
    # Such a game has no `proof` of its own: the tournament's covers it.
    tournament: TournamentDeal | None = None

    @property
    def _lacks_wild_rank(self) -> bool:
        return self.mode == "wild" and self.landlord is not None and self.wild is None

    def start(self) -> Game:
        """The game before its first move. Raises ValueError if the record does not hold a deal."""
        mode = mode_named(self.mode, self.bids, self.cap, self.open_hand)
        if self._lacks_wild_rank:
            raise ValueError("it does not say which rank was wild")
        return Game.start(self.deck, self.cut or "", mode, self.wild)

    def find_mismatch(self) -> Mismatch | None:
        """None if the proof gives the deck, the cut, the wild rank, the seats and their cards."""
        if self._lacks_wild_rank:
            return "cards"
        return find_mismatch(
            self.proof or (),
            bots=[seat.bot for seat in self.seats],
            has_drawn_seats=not self.party,
            deals=[self.seen_deal()],
        )

    def seen_deal(self) -> SeenDeal:
        """With each hand as it was dealt, worked back from the moves."""
        kitty = self.kitty or ()
        hands = {seat: list(hand) for seat, hand in enumerate(self.hands[:3])}
        for move in self.history:
            if isinstance(move, PastPlay) and move.seat in hands:
                hands[move.seat] += move.cards
        if self.landlord is not None and self.landlord in hands:
            hands[self.landlord] = [card for card in hands[self.landlord] if card not in kitty]
        return SeenDeal(self.redeals, self.cut or "", hands, self.kitty, self.deck, self.wild)
