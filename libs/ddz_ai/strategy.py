"""A seat's view in, a move out."""

from random import Random
from typing import Literal, get_args

from ddz_ai.bidding import choose_bid
from ddz_ai.clues import Clues
from ddz_ai.packed import combo, pack, unpack
from ddz_ai.policy import best_choice
from ddz_ai.search import search
from ddz_ai.situation import Choice, Situation
from ddz_engine import DECK, Bid, Move, Pass, PlayCards, SeatView, pick_cards, ranks_of

Level = Literal["fast", "strong"]

_LEVELS = get_args(Level)
_WHOLE_DECK = pack(ranks_of(DECK))


def choose_move(view: SeatView, level: Level = "fast", seed: int = 0) -> Move:
    """A legal move for the view's seat, whose turn it must be.

    The same view and seed give the same move. The seed picks the deals that "strong" imagines.
    """
    if level not in _LEVELS:
        raise ValueError(f"a bot's level is 'fast' or 'strong', not {level!r}")
    if view.phase == "finished":
        raise ValueError("the game is over, so there is no move to choose")
    if view.landlord is None:
        return Bid(view.seat, choose_bid(view))

    played = [card for move in view.history if isinstance(move, PlayCards) for card in move.cards]
    situation = _situation(view, view.landlord, "".join([card[0] for card in played]))
    if level == "fast":
        choice = best_choice(situation)
    else:
        shown = set(view.kitty or ()).difference(played, view.hand)
        clues = Clues(_turns(view), pack(ranks_of(shown)))
        bombs = view.multiplier.bit_length() - 1
        choice = search(situation, clues, bombs, Random(seed))
    if choice is None:
        return Pass(view.seat)
    return PlayCards(view.seat, pick_cards(view.hand, unpack(choice.cards)))


def _turns(view: SeatView) -> tuple[Choice, ...]:
    return tuple(
        combo(pack(ranks_of(move.cards))) if isinstance(move, PlayCards) else None
        for move in view.history
        if not isinstance(move, Bid)
    )


def _situation(view: SeatView, landlord: int, played: str) -> Situation:
    hand = pack(ranks_of(view.hand))
    last_seat = view.seat if view.last_seat is None else view.last_seat
    return Situation(
        role=(view.seat - landlord) % 3,
        hand=hand,
        unseen=_WHOLE_DECK - hand - pack(played),
        sizes=view.cards_left[landlord:] + view.cards_left[:landlord],
        last=combo(pack(view.last_play)) if view.last_play else None,
        last_role=(last_seat - landlord) % 3,
    )
