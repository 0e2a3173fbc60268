"""A seat's view, read for the questions that card play asks of it."""

from ddz_ai.decomposition import burden, pack
from ddz_engine import Play, Seat, SeatView, classify, next_seat, ranks_of


class Position:
    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.hand = ranks_of(view.hand)
        self.next_seat = next_seat(view.seat)
        self._packed = pack(self.hand)

    def is_partner(self, seat: Seat) -> bool:
        return self.view.landlord not in (seat, self.view.seat)

    def opponents_cards(self) -> list[int]:
        """How many cards each opponent has left."""
        others = (self.next_seat, next_seat(self.next_seat))
        return [self.view.cards_left[seat] for seat in others if not self.is_partner(seat)]

    def burden_now(self) -> float:
        return burden(self._packed)

    def burden_after(self, play: Play) -> float:
        return burden(self._packed - pack(play.ranks))

    def leaves_one_play(self, play: Play) -> bool:
        """Whether the rest of the hand could go out on the next lead."""
        rest = self.hand
        for letter in play.ranks:
            rest = rest.replace(letter, "", 1)
        return classify(rest) is not None

    def could_let_opponent_out(self, play: Play) -> bool:
        """Whether an opponent's last single or pair might be the answer to this play."""
        return play.kind in ("single", "pair") and len(play.ranks) in self.opponents_cards()
