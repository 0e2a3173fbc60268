"""RLCard's table of plays and its move generator, as an independent reading of the rules."""

import random
from collections import Counter, defaultdict
from itertools import combinations, combinations_with_replacement
from types import SimpleNamespace

import pytest
from rlcard.games.base import Card as RLCard
from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.games.doudizhu.utils import CARD_TYPE, get_gt_cards

from ddz_engine import DECK, RANKS, beats, classify, legal_plays, ranks_of

RLCARD_PLAYS = CARD_TYPE[0]
# Our kind, and its number of plays, by RLCard's name without the length.
KINDS = {
    "solo": ("single", 15),
    "pair": ("pair", 13),
    "trio": ("trio", 13),
    "trio_solo": ("trio_single", 182),
    "trio_pair": ("trio_pair", 156),
    "solo_chain": ("straight", 36),
    "pair_chain": ("pair_chain", 52),
    "trio_chain": ("plane", 45),
    "trio_solo_chain": ("plane_singles", 21_822),
    "trio_pair_chain": ("plane_pairs", 2_939),
    "four_two_solo": ("four_singles", 1_326),
    "four_two_pair": ("four_pairs", 858),
    "bomb": ("bomb", 13),
    "rocket": ("rocket", 1),
}


def in_order(ranks):
    return "".join(sorted(ranks, key=RANKS.index))


def misjudged(candidates):
    return [c for c in candidates if (classify(c) is not None) != (in_order(c) in RLCARD_PLAYS)]


def selections(size):
    return map("".join, combinations_with_replacement(RANKS, size))


def seeded_hands(count, seed):
    """Half come from a few neighbouring ranks, as fair hands seldom hold planes or bombs."""
    rng = random.Random(seed)
    for number in range(count):
        start = rng.randrange(0, 32, 4)
        cards = DECK if number % 2 else DECK[start : start + 26]
        yield ranks_of(rng.sample(cards, rng.randint(1, 20)))


def rlcard_answers(hand, last):
    cards = [RLCard(r + "J", "") if r in "BR" else RLCard("S", r) for r in hand]
    answers = get_gt_cards(SimpleNamespace(current_hand=cards), SimpleNamespace(played_cards=last))
    return [answer for answer in answers if answer != "pass"]


def test_each_of_rlcards_plays_is_accepted_as_the_same_kind():
    assert len(RLCARD_PLAYS) == 27_471
    kinds = Counter()
    for ranks, [(name, _)] in RLCARD_PLAYS.items():
        play = classify(ranks)
        assert (play.kind, play.ranks) == (KINDS[name.rstrip("_0123456789")][0], ranks)
        kinds[play.kind] += 1
    assert kinds == dict(KINDS.values())


def test_the_whole_deck_leads_exactly_rlcards_plays():
    plays = legal_plays(ranks_of(DECK), None)
    assert sorted(play.ranks for play in plays) == sorted(RLCARD_PLAYS)
    assert all(play == classify(play.ranks) for play in plays)


# There are some 150 million hands of up to 20 cards, too many to try. The next four tests try
# every small one, and the large ones that come close to being a play.


@pytest.mark.parametrize("size", range(1, 8))
def test_no_other_few_cards_are_accepted(size):
    assert misjudged(selections(size)) == []


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_no_other_set_of_equally_held_ranks_is_accepted(width):
    rank_sets = (ranks for size in range(1, 14) for ranks in combinations(RANKS[:13], size))
    assert misjudged("".join(ranks) * width for ranks in rank_sets) == []


@pytest.mark.parametrize(("width", "length"), [(3, 2), (3, 3), (3, 4), (3, 5), (4, 1)])
def test_no_other_kickers_are_accepted(width, length):
    bodies = [RANKS[low : low + length] * width for low in range(14 - length)]
    kickers = list(selections(max(length, 2)))
    assert misjudged(body + singles for body in bodies for singles in kickers) == []
    if length < 5:
        assert misjudged(body + pairs * 2 for body in bodies for pairs in kickers) == []


def test_no_other_cards_one_change_away_from_a_play_are_accepted():
    rng = random.Random(0)
    for ranks in RLCARD_PLAYS:
        shorter = ranks.replace(rng.choice(ranks), "", 1)
        assert misjudged([shorter, shorter + rng.choice(RANKS), ranks + rng.choice(RANKS)]) == []


def test_leads_equal_rlcards():
    for hand in seeded_hands(3000, seed=1):
        ours = sorted(str(play) for play in legal_plays(hand, None))
        assert ours == sorted(DoudizhuJudger.playable_cards_from_hand(hand)), hand


def test_answers_equal_rlcards():
    rng = random.Random(2)
    answered = set()
    for hand, other in zip(seeded_hands(3000, seed=3), seeded_hands(3000, seed=4), strict=True):
        by_kind = defaultdict(list)
        for play in legal_plays(other, None):
            by_kind[play.kind].append(play.ranks)
        last = rng.choice(rng.choice(list(by_kind.values())))
        answers = legal_plays(hand, last)
        assert sorted(map(str, answers)) == sorted(rlcard_answers(hand, last)), (hand, last)
        assert set(answers) == {play for play in legal_plays(hand, None) if beats(play, last)}
        answered.update(play.kind for play in answers)
    assert len(answered) == len(KINDS)
