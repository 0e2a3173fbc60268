"""A game as an immutable value: a move gives the next game, or is refused."""

from collections.abc import Sequence
from typing import NamedTuple

from ddz_engine.cards import Card, sort_cards
from ddz_engine.dealing import cut_point, deal
from ddz_engine.modes import Mode, mode_named
from ddz_engine.moves import Bid, Double, IllegalMove, Move, Pass, Phase, PlayCards
from ddz_engine.scoring import NO_BIDS, Chips, Result, multiplier_for, score
from ddz_engine.seats import Seat, next_seat


# A tuple, which is several times quicker to make than a frozen dataclass, and smaller stored.
class Game(NamedTuple):
    """All that the rules need to go on, hidden cards included, as plain data without history."""

    mode: Mode
    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]  # Stays here after it has joined the landlord's hand.
    phase: Phase
    turn: int  # The number of moves so far.
    to_move: Seat | None
    stake: Chips  # The highest bid so far, or 0.
    top_bidder: Seat | None
    # The ranks to beat, as what the cards stood for. None for a lead, and once the game is over.
    last_play: str | None
    last_seat: Seat | None  # Who made last_play.
    bombs: int
    plays_made: tuple[int, ...]

    @classmethod
    def start(
        cls, deck: Sequence[Card], cut: Card, mode: Mode | Sequence[Chips], wild: str | None = None
    ) -> "Game":
        """A room's bids alone stand for the classic mode. Only the mode "wild" uses `wild`."""
        if not isinstance(mode, Mode):
            mode = mode_named("classic", mode)
        dealt = deal(deck, cut_point(cut))
        return cls(
            mode=mode.with_wild(wild),
            hands=tuple(sort_cards(hand) for hand in dealt.hands),
            kitty=sort_cards(dealt.kitty),
            phase="bidding",
            turn=0,
            to_move=dealt.first_bidder,
            stake=0,
            top_bidder=None,
            last_play=None,
            last_seat=None,
            bombs=0,
            plays_made=(0, 0, 0),
        )

    @property
    def landlord(self) -> Seat | None:
        return None if self.phase == "bidding" else self.top_bidder

    @property
    def wild(self) -> str | None:
        """The wild rank, once it has been shown."""
        return None if self.landlord is None else self.mode.hidden_wild

    @property
    def multiplier(self) -> int:
        """From bombs alone: only `result` adds a spring."""
        return multiplier_for(self.bombs + self.mode.heavy_bombs)

    def apply(self, move: Move) -> "Game":
        """The game after this move. Raises IllegalMove, naming the first rule that it breaks."""
        if move.seat != self.to_move:
            raise IllegalMove("not_your_turn")
        if move.phase != self.phase:
            raise IllegalMove("wrong_phase")
        if isinstance(move, PlayCards):
            return self._after_play(move)
        if isinstance(move, Pass):
            return self._after_pass(move)
        return self._after_bid(move) if isinstance(move, Bid) else self._after_double(move)

    def timeout_move(self) -> Move:
        """The move of a player whose clock runs out: a pass, or a leader's lowest card."""
        seat = self.to_move
        if seat is None:
            raise ValueError("the game is over, so no clock is running")
        if self.phase == "bidding":
            return Bid(seat, 0)
        if self.phase == "doubling":
            return Double(seat, False)
        if self.last_play is None:
            return PlayCards(seat, self.hands[seat][:1])
        return Pass(seat)

    def result(self) -> Result:
        if self.phase != "finished":
            raise ValueError("the game has no result until it is finished")
        if self.top_bidder is None:
            return NO_BIDS
        return score(
            landlord=self.top_bidder,
            landlord_won=not self.hands[self.top_bidder],
            stake=self.stake,
            bombs=self.bombs + self.mode.heavy_bombs,
            plays_made=self.plays_made,
            payment=self.mode.payment,
        )

    def _after_bid(self, bid: Bid) -> "Game":
        mode, turn = self.mode, self.turn + 1
        if bid.amount not in mode.legal_bids(self.stake):
            raise IllegalMove("invalid_bid")
        stake, bidder = (bid.amount, bid.seat) if bid.amount else (self.stake, self.top_bidder)
        mode, to_move = mode.after_bid(bid, stake, bids_made=turn)
        game = self._replace(mode=mode, turn=turn, to_move=to_move, stake=stake, top_bidder=bidder)
        if to_move is not None:
            return game
        if bidder is None:
            return game._replace(phase="finished")
        hands = list(self.hands)
        hands[bidder] = sort_cards(hands[bidder] + self.kitty)
        if mode.has_doubling:
            return game._replace(phase="doubling", to_move=next_seat(bidder), hands=tuple(hands))
        return game._replace(phase="playing", to_move=bidder, hands=tuple(hands))

    def _after_double(self, double: Double) -> "Game":
        if double.open and not (self.mode.open_hand and double.seat == self.top_bidder):
            raise IllegalMove("cannot_open")
        game = self._replace(mode=self.mode.after_double(double), turn=self.turn + 1)
        # The landlord speaks last, and then leads.
        if double.seat == self.top_bidder:
            return game._replace(phase="playing")
        return game._replace(to_move=next_seat(double.seat))

    def _after_pass(self, move: Pass) -> "Game":
        if self.last_play is None:
            raise IllegalMove("must_lead")
        to_move = next_seat(move.seat)
        to_beat = None if to_move == self.last_seat else self.last_play
        return self._next_turn(
            self.mode, to_move, to_beat, self.last_seat, self.hands, self.bombs, self.plays_made
        )

    def _after_play(self, move: PlayCards) -> "Game":
        seat = move.seat
        left = tuple([card for card in self.hands[seat] if card not in move.cards])
        # Counting also catches a card that is named twice.
        if len(left) + len(move.cards) != len(self.hands[seat]):
            raise IllegalMove("cards_not_held")
        mode, play = self.mode.after_play(move, self.last_play)
        hands, plays_made = list(self.hands), list(self.plays_made)
        hands[seat] = left
        plays_made[seat] += 1
        bombs = self.bombs + play.is_bomb
        to_move, to_beat = (next_seat(seat), play.ranks) if left else (None, None)
        return self._next_turn(mode, to_move, to_beat, seat, tuple(hands), bombs, tuple(plays_made))

    def _next_turn(
        self,
        mode: Mode,
        to_move: Seat | None,
        last_play: str | None,
        last_seat: Seat | None,
        hands: tuple[tuple[Card, ...], ...],
        bombs: int,
        plays_made: tuple[int, ...],
    ) -> "Game":
        # Spelled out because `_replace` costs more, and this runs on nearly every move.
        return Game(
            mode,
            hands,
            self.kitty,
            "finished" if to_move is None else "playing",
            self.turn + 1,
            to_move,
            self.stake,
            self.top_bidder,
            last_play,
            None if last_play is None else last_seat,
            bombs,
            plays_made,
        )
