"""What the course of a game gives away: the cards that each seat has shed, and what it let go."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ddz_ai.packed import Combo, Packed, held, ranks_in
from ddz_ai.situation import LANDLORD, Choice
from ddz_engine.ranks import ACE, SMALL_JOKER, TWO


class Clues(NamedTuple):
    # Every turn so far, from the landlord's first lead.
    history: tuple[Choice, ...]
    # What is left of the kitty, where that is not in the seat's own hand.
    landlord_holds: Packed


@dataclass(slots=True)
class Conduct:
    """One seat's. A height runs from 0 for a 3 to 1 for the big joker, which stands for "none"."""

    shed: Packed = 0
    # For singles, pairs and trios: the lowest of an opponent's that it did not beat.
    let_go: list[float] = field(default_factory=lambda: [1.0, 1.0, 1.0])
    # For singles and pairs: the last that it led or used as a kicker, so probably its lowest.
    discarded: list[float] = field(default_factory=lambda: [0.0, 0.0])
    answers: int = 0
    passes: int = 0
    # How often it beat its partner, and how often it let the partner's single or pair stand.
    overtakes: int = 0
    yields: int = 0
    # How many ranks its answers skipped, in all and the last time.
    skipped: int = 0
    last_skipped: int = 0
    # People lead from the bottom. This is the highest rank that any of its leads began at, and how
    # often it has since shown a lower card.
    floor: int = 0
    undercuts: int = 0

    def numbers(self) -> list[float]:
        shed, turns = self.shed, self.answers + self.passes
        return [
            *self.let_go,
            *self.discarded,
            *(self.answers / 4, self.passes / 4, self.passes / (turns + 1)),
            *(self.overtakes / 2, self.yields / 2, min(self.undercuts, 2)),
            *(self.skipped / (self.answers + self.overtakes + 1) / 3, self.last_skipped / 5),
            *(shed >> 4 * ACE & 15, shed >> 4 * TWO & 15, (shed >> 4 * SMALL_JOKER).bit_count()),
        ]


def conduct_by_role(history: Sequence[Choice]) -> list[Conduct]:
    seats = [Conduct(), Conduct(), Conduct()]
    last: Combo | None = None
    last_role = LANDLORD
    for turn, play in enumerate(history):
        role = turn % 3
        if last is None or last_role == role:
            assert play is not None  # A lead is never a pass.
            _note_lead(seats[role], play)
        elif play:
            _note_answer(seats[role], play, last, LANDLORD in (role, last_role))
        else:
            _note_pass(seats[role], last, LANDLORD in (role, last_role))
        if play:
            _note_cards(seats[role], play)
            last, last_role = play, role
    return seats


def _note_lead(seat: Conduct, play: Combo) -> None:
    seat.floor = max(seat.floor, _lowest_rank(play.cards))
    if play.size <= 2 and not play.is_bomb:
        seat.discarded[play.size - 1] = play.low / 14


def _note_answer(seat: Conduct, play: Combo, last: Combo, is_opponents: bool) -> None:
    seat.answers += is_opponents
    seat.overtakes += not is_opponents
    if not play.is_bomb:
        seat.last_skipped = play.low - last.low - 1
        seat.skipped += seat.last_skipped


def _note_pass(seat: Conduct, last: Combo, is_opponents: bool) -> None:
    if not is_opponents:
        seat.yields += last.size <= 2 and last.low < ACE
    elif last.length == 1 and last.width <= 3:
        seat.passes += last.low < TWO
        seat.let_go[last.width - 1] = min(seat.let_go[last.width - 1], last.low / 14)


def _note_cards(seat: Conduct, play: Combo) -> None:
    seat.shed += play.cards
    seat.undercuts += _lowest_rank(play.cards) < seat.floor
    if play.length == 1 and play.width == 3 and play.size > 3:
        kicker = play.cards - (3 << 4 * play.low)
        seat.discarded[play.size - 4] = _lowest_rank(kicker) / 14


def _lowest_rank(cards: Packed) -> int:
    return ranks_in(held(cards, 1))[0]
