"""What the weights see of a choice: the hand that it leaves, and what the others could do to it."""

from functools import lru_cache

from ddz_ai.packed import ONE, ROCKET, Combo, Packed, RankSet, chains, held, ranks_in
from ddz_ai.plans import plan
from ddz_ai.situation import LANDLORD, Choice, Situation
from ddz_engine.ranks import ACE, SMALL_JOKER, TWO

Features = tuple[float, ...]

NAMES = (
    *("cost", "turns", "per_turn", "one_turn", "low_singles", "low_pairs", "aces", "twos"),
    *("jokers", "bombs", "lowest_single"),
    *("pass", "single", "pair", "bomb", "chain", "size", "single_height", "pair_height", "height"),
    *("losers", "winners", "near_out", "controls", "unbeaten", "runs_out", "unbeaten_near_out"),
    *("chance_to_hold", "hold_near_out", "lets_out", "too_long_to_beat", "feeds", "can_retake"),
    *("pass_urgency", "pass_partner_near", "pass_last_height", "pass_last_size", "pass_near_out"),
    *("height_urgency", "height_partner_near", "bomb_urgency", "bomb_near_out", "bomb_runs_out"),
)
_LATE_CARDS = 4
_LOW = 8


def context(situation: Situation) -> str:
    """Which set of weights applies."""
    role, _, _, sizes, last, last_role = situation
    task = "lead" if last is None else "follow" if LANDLORD in (role, last_role) else "partner"
    return f"{task} {role} {'late' if min(sizes) <= _LATE_CARDS else 'early'}"


def describe(situation: Situation, choices: tuple[Choice, ...]) -> list[Features]:
    """For each choice, a number for each of NAMES."""
    role, hand, unseen, sizes, last, _ = situation
    if role == LANDLORD:
        fewest, most, partner = min(sizes[1:]), max(sizes[1:]), 0
    else:
        fewest, most, partner = sizes[LANDLORD], sizes[LANDLORD], sizes[3 - role]
    urgency, partner_near = 1 / fewest, partner and 1 / partner
    # The chance that a given unseen card is no opponent's.
    harmless = partner / (partner + most)
    by_width = (0, held(unseen, 1), held(unseen, 2), held(unseen, 3), held(unseen, 4))
    # For singles, pairs and trios: the bits of the ranks that somebody can beat.
    beaten = [0, 0, 0, 0]
    for width in range(1, min(most, 3) + 1):
        beaten[width] = max(0, by_width[width].bit_length() - 1)
    no_bombs = not ((by_width[4] and most >= 4) or (unseen & ROCKET == ROCKET and most >= 2))

    def is_unbeaten(play: Combo) -> bool:
        if play.size > most or play.is_bomb:
            return True
        if play.length == 1:
            return play.low * 4 >= by_width[play.width].bit_length() - 1
        return play.low >= _highest_chain(by_width[play.width], play.width, play.length)

    described = []
    for play in choices:
        kept, turns, sets, others = _what_is_left(hand - play.cards if play else hand)
        winners = (sets[1] >> beaten[1]).bit_count() + (sets[2] >> beaten[2]).bit_count()
        winners += (sets[3] >> beaten[3]).bit_count()
        if others:
            winners += sum(map(is_unbeaten, others))
        losers = turns - winners
        near_out = 1 / (1 + losers)
        outlook = (losers / 4, winners / 4, near_out, winners + 1 >= losers)
        if play is None:
            assert last is not None
            passing = (urgency, partner_near, last.low / 14, last.size / 5, near_out, 0, 0, 0, 0, 0)
            described.append(kept + _PASS + outlook + _NO_PLAY + passing)
            continue
        unbeaten, height, bomb, size = is_unbeaten(play), play.low / 14, play.is_bomb, play.size
        runs_out = unbeaten and losers <= 1
        holds, retakes = 1.0, False
        if not unbeaten:
            threats = (by_width[play.width] >> 4 * play.low + 4).bit_count()
            holds = (1 - (0.7 - 0.7 * harmless) ** (0.5 + size / 2)) ** threats
            retakes = sets[play.width] >> 4 * play.low + 16 > 0
        # fmt: off
        playing = (
            unbeaten, runs_out * (0.6 + 0.4 * no_bombs), unbeaten * near_out,
            holds, holds * near_out, (1 - holds) * (size == fewest), size > fewest,
            (size == partner) * (1 - height), retakes,
            0, 0, 0, 0, 0,
            height * urgency, height * partner_near,
            bomb * urgency, bomb * near_out, bomb * runs_out,
        )
        # fmt: on
        described.append(kept + _shape(play) + outlook + playing)
    return described


_NO_PLAY: Features = (0,) * 9
_PASS: Features = (1, 0, 0, 0, 0, 0, 0, 0, 0)


@lru_cache(maxsize=4096)
def _shape(play: Combo) -> Features:
    single, pair, height = play.kind == "single", play.kind == "pair", play.low / 14
    kinds = (0, single, pair, play.is_bomb, play.length > 1, play.size / 5)
    return (*kinds, single * height, pair * height, height * height)


@lru_cache(maxsize=30_000)
def _what_is_left(hand: Packed) -> tuple[Features, int, list[RankSet], list[Combo]]:
    """Its features; its turns; by width, the ranks of its singles, pairs and trios; the rest."""
    cost, plays, _ = plan(hand)
    sets, others = [0] * 5, []
    for play in plays:
        if play.length > 1 or play.is_bomb:
            others.append(play)
        else:
            sets[play.width] += ONE[play.low]
    features = (
        *(cost, len(plays) / 4, 1 / (len(plays) or 0.5), len(plays) == 1),
        (sets[1] % ONE[_LOW]).bit_count(),
        (sets[2] % ONE[_LOW]).bit_count(),
        *(hand >> 4 * ACE & 15, hand >> 4 * TWO & 15, (hand // ONE[SMALL_JOKER]).bit_count()),
        sum([play.is_bomb for play in others]),
        ranks_in(sets[1])[0] / 14 if sets[1] else 1,
    )
    return features, len(plays), sets, others


@lru_cache(maxsize=10_000)
def _highest_chain(ranks: int, width: int, length: int) -> int:
    lows = [chain.low for chain in chains(ranks * width, width) if chain.length == length]
    return max(lows, default=-1)
