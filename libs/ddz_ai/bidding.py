"""Bids and doubles, from the chance that the hand would win."""

from dataclasses import replace
from math import exp, log
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple

from ddz_ai.network import WEIGHTS, win_chances
from ddz_ai.wild import best_hand
from ddz_engine import DECK, Bid, Card, Chips, Double, PlayCards, SeatView, next_seat, ranks_of
from ddz_engine.seats import SEATS

# Below even chances a low bid still beats a game that nobody plays, or defending with that hand.
_CHANCE_FOR_LOWEST_BID = 0.42
_CHANCE_FOR_TOP_BID = 0.56
# In the modes "rob" and "wild". A chance assumes ordinary hands at the other seats, so more is
# needed against a player who has shown a good one: by calling, by robbing, or by becoming landlord.
_CHANCE_TO_CALL = 0.42
# Wild cards favour the peasants, and at the usual figure too many deals would go unplayed.
_CHANCE_TO_CALL_WITH_WILDS = 0.357
_CHANCE_TO_ROB_THE_CALLER = 0.65
_CHANCE_TO_ROB_A_ROBBER = 0.78
_CHANCE_TO_DOUBLE_AS_LANDLORD = 0.55
_MORE_FOR_EACH_CHALLENGE = 0.15
_CHANCE_TO_DOUBLE_AS_PEASANT = 0.78
# Beyond what a double needs, since an open hand also helps the peasants.
_MORE_TO_OPEN_THE_HAND = 0.3

Stage = Literal["bidding", "landlord", "peasant"]


class Correction(NamedTuple):
    """Turns the network's chance into one that holds with wild cards. Its terms are log odds."""

    shift: float
    slope: float
    for_each_wild: float

    def of(self, chance: float, wilds: int) -> float:
        return 1 / (1 + exp(-self.shift - self.slope * logit(chance) - self.for_each_wild * wilds))


# From `python -m ddz_training.wild_chances`, for the shipped weights.
WILD_CORRECTIONS: dict[Stage, Correction] = {
    "bidding": Correction(-0.46, 0.46, 0),
    "landlord": Correction(-3.06, 0.63, 0.86),
    "peasant": Correction(-0.31, 0.4, 0.24),
}

# The 37 unseen cards are dealt into 12 kitties. That uses nearly every card once, and so gives a
# steadier mean than as many kitties drawn apart.
_SHUFFLED = Random(0).sample(range(37), 37)
_KITTIES = [_SHUFFLED[start : start + 3] for start in range(0, 36, 3)]


def choose_bid_or_double(view: SeatView, weights: Path) -> Bid | Double:
    chance = chance_before_play(view, weights)
    if view.phase == "doubling":
        spare = chance - _chance_to_double(view)
        may_open = view.open_hand and view.seat == view.landlord
        return Double(view.seat, spare >= 0, may_open and spare >= _MORE_TO_OPEN_THE_HAND)
    if view.mode != "classic":
        needed = _chance_to_call_or_rob(view)
        return Bid(view.seat, view.legal_bids[-1] if chance >= needed else 0)
    return Bid(view.seat, _classic_bid(view, chance))


def chance_before_play(view: SeatView, weights: Path = WEIGHTS) -> float:
    """Of winning as landlord, during the bidding; after it, of the seat's side winning."""
    chance = network_chance(view, weights)
    if view.mode != "wild":
        return chance
    wilds = sum(card[0] == view.wild for card in view.hand)
    return WILD_CORRECTIONS[stage_of(view)].of(chance, wilds)


def network_chance(view: SeatView, weights: Path) -> float:
    """As `chance_before_play`, but as if nobody else could hold a wild card."""
    if view.landlord is None:
        return chance_as_landlord(view, weights)
    first_turn = view if view.seat == view.landlord else _after_a_low_lead(view)
    return best_hand(first_turn, weights)[1] if view.wild else win_chances([first_turn], weights)[0]


def stage_of(view: SeatView) -> Stage:
    if view.landlord is None:
        return "bidding"
    return "landlord" if view.seat == view.landlord else "peasant"


def logit(chance: float) -> float:
    bounded = min(max(chance, 0.001), 0.999)
    return log(bounded / (1 - bounded))


def _chance_to_call_or_rob(view: SeatView) -> float:
    if not view.stake:
        return _CHANCE_TO_CALL_WITH_WILDS if view.mode == "wild" else _CHANCE_TO_CALL
    was_robbed = view.stake > view.room_bids[0]
    return _CHANCE_TO_ROB_A_ROBBER if was_robbed else _CHANCE_TO_ROB_THE_CALLER


def _chance_to_double(view: SeatView) -> float:
    if view.seat != view.landlord:
        return _CHANCE_TO_DOUBLE_AS_PEASANT
    challenges = sum(
        (isinstance(move, Bid) and move.amount > 0) or (isinstance(move, Double) and move.on)
        for move in view.history
        if move.seat != view.seat
    )
    return _CHANCE_TO_DOUBLE_AS_LANDLORD + _MORE_FOR_EACH_CHALLENGE * challenges


def _classic_bid(view: SeatView, chance: float) -> Chips:
    """The bid that the hand is worth, or 0 where that is nothing or has been reached."""
    confidence = (chance - _CHANCE_FOR_LOWEST_BID) / (_CHANCE_FOR_TOP_BID - _CHANCE_FOR_LOWEST_BID)
    if confidence < 0:
        return 0
    worth = view.room_bids[int(min(confidence, 1.0) * (len(view.room_bids) - 1))]
    return worth if worth > view.stake else 0


def chance_as_landlord(view: SeatView, weights: Path = WEIGHTS) -> float:
    unseen = [card for card in DECK if card not in view.hand]
    kitties = [tuple(unseen[place] for place in places) for places in _KITTIES]
    return fmean(win_chances([_first_lead(view, kitty) for kitty in kitties], weights))


def _first_lead(view: SeatView, kitty: tuple[Card, ...]) -> SeatView:
    cards_left = tuple(20 if seat == view.seat else 17 for seat in SEATS)
    return replace(
        view, hand=view.hand + kitty, cards_left=cards_left, landlord=view.seat, kitty=kitty
    )


def _after_a_low_lead(view: SeatView) -> SeatView:
    """The network judges only a seat that is to play, so a peasant imagines answering first."""
    assert view.landlord is not None
    lead = PlayCards(view.landlord, (next(card for card in DECK if card not in view.hand),))
    return replace(
        view,
        seat=next_seat(lead.seat),
        cards_left=tuple(19 if seat == lead.seat else 17 for seat in SEATS),
        last_play=ranks_of(lead.cards),
        last_seat=lead.seat,
        history=(lead,),
    )
