"""What a seat knows when it is to play, and the choices that it may reasonably make."""

from functools import lru_cache
from typing import NamedTuple

from ddz_ai.candidates import answers, leads
from ddz_ai.packed import ONE, Combo, Packed, as_combo, beats, combo, held, ranks_in
from ddz_ai.plans import plan

# Roles are numbered in the order of play.
LANDLORD, AFTER_LANDLORD, BEFORE_LANDLORD = range(3)
Role = int
# None is a pass.
Choice = Combo | None

_FAR_FROM_OUT = 6
_WEAK_HAND_COST = 2.5


class Situation(NamedTuple):
    role: Role
    hand: Packed
    # What the other two hold between them.
    unseen: Packed
    # How many cards each role holds.
    sizes: tuple[int, ...]
    last: Combo | None
    last_role: Role

    @property
    def follows_partner(self) -> bool:
        return self.last is not None and LANDLORD not in (self.role, self.last_role)


def choices(situation: Situation) -> tuple[Choice, ...]:
    """Those that break no plain rule of good play. Neither the weights nor luck can overrule it."""
    role, hand, _, sizes, last, _ = situation
    found = possible(hand, sizes[role], last)
    if len(found) == 1:
        return found
    partner_is_about_to_win = role == AFTER_LANDLORD and sizes[BEFORE_LANDLORD] == 1
    if last:
        if last.size == 1 and role == BEFORE_LANDLORD and sizes[LANDLORD] == 1:
            found = _as_a_block(situation, found)
        if situation.follows_partner:
            return tuple([one for one in found if not (one and one.is_bomb)])
        if found[-1] is None and found[-2] and found[-2].is_bomb and min(sizes) > _FAR_FROM_OUT:
            return tuple([one for one in found if not (one and _is_rash_bomb(hand, one))])
        return found
    if partner_is_about_to_win:
        return (combo(ONE[ranks_in(held(hand, 1))[0]]),)
    if 1 in (sizes[1:] if role == LANDLORD else sizes[:1]):
        return _without_low_singles(situation, found)
    return found


@lru_cache(maxsize=30_000)
def possible(hand: Packed, size: int, last: Combo | None) -> tuple[Choice, ...]:
    if last is None:
        return (whole,) if (whole := as_combo(hand)) else tuple(leads(hand, size))
    if size in (last.size, 2, 4) and (whole := as_combo(hand)) and beats(whole, last):
        return (whole,)
    return (*answers(hand, last), None)


def _is_rash_bomb(hand: Packed, play: Combo) -> bool:
    """With a weak hand behind it, a bomb mostly doubles a loss."""
    return play.is_bomb and plan(hand - play.cards).cost > _WEAK_HAND_COST


def _as_a_block(situation: Situation, found: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """The landlord's last card comes next, so only the highest single is of any use."""
    assert situation.last is not None
    highest = combo(ONE[ranks_in(held(situation.hand, 1))[-1]])
    is_blocked = situation.last.low >= ranks_in(held(situation.unseen, 1))[-1]
    if is_blocked or highest not in found:
        return found
    return tuple([one for one in found if one and (one is highest or one.is_bomb)])


def _without_low_singles(situation: Situation, found: tuple[Choice, ...]) -> tuple[Choice, ...]:
    unbeaten = ranks_in(held(situation.unseen, 1))[-1]
    safe = tuple([one for one in found if one and (one.size > 1 or one.low >= unbeaten)])
    return safe or (combo(ONE[ranks_in(held(situation.hand, 1))[-1]]),)
