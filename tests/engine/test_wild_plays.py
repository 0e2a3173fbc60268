"""Wild cards against brute force over RLCard's table, which shares no code with the engine's."""

import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import pytest
from rlcard.games.doudizhu.utils import CARD_TYPE

from ddz_engine import (
    DECK,
    RANKS,
    WILD_RANKS,
    classify,
    classify_wild,
    hints,
    ranks_of,
    wild_hints,
    wild_plays,
    wild_readings,
)

TABLE = {ranks: tuple(Counter(ranks).items()) for ranks in CARD_TYPE[0]}
BOMB_ORDER = ["soft_bomb", "bomb", "pure_bomb", "rocket"]


def in_order(ranks):
    return "".join(sorted(ranks, key=RANKS.index))


def kind_of(ranks, wilds):
    kind = classify(ranks).kind
    return kind if kind != "bomb" or not wilds else "pure_bomb" if wilds == 4 else "soft_bomb"


@cache
def affordable(hand, wild):
    """Each play of the table that the hand can stand for, with the fewest wild cards for it."""
    have = {rank: hand.count(rank) * (rank != wild) for rank in RANKS}
    found, most = {}, hand.count(wild)
    for ranks, counts in TABLE.items():
        wilds = 0
        for rank, count in counts:
            if count > have[rank]:
                wilds += count - have[rank] + 9 * (rank in "BR")
                if wilds > most:
                    break
        else:
            if wilds < len(ranks) or ranks == wild * wilds:
                found[ranks] = wilds
    return found


def follows(ranks, wilds, last):
    kind, play = kind_of(ranks, wilds), classify(ranks)
    if kind in BOMB_ORDER and last.kind in BOMB_ORDER:
        return (BOMB_ORDER.index(kind), play.low) > (BOMB_ORDER.index(last.kind), last.low)
    same_shape = (kind, play.length) == (last.kind, last.length)
    return kind in BOMB_ORDER or (same_shape and play.low > last.low)


def seeded_hand(rng, sizes=range(1, 21)):
    """With one to four wild cards. Half come from a few neighbouring ranks, which makes planes."""
    wild, size = rng.choice(WILD_RANKS), rng.choice(sizes)
    wilds, start = min(rng.randint(1, 4), size), rng.randrange(30)
    pool = [card for card in rng.choice([DECK, DECK[start : start + 28]]) if card[0] != wild]
    return in_order(ranks_of(rng.sample(pool, size - wilds)) + wild * wilds), wild


def seeded_last_plays(rng, wild):
    """One of each kind that some other hand can make."""
    other = ranks_of(rng.sample(DECK[:36], 17)).replace(wild, "") + wild * rng.randint(0, 4)
    plays = wild_plays(other[-20:], wild)
    rng.shuffle(plays)
    return {play.kind: play for play in plays}.values()


def check_hand(seed):
    rng = random.Random(seed)
    hand, wild = seeded_hand(rng, [*range(1, 21), *[17, 20] * 5])
    expected = affordable(hand, wild)
    leads = wild_plays(hand, wild)
    assert sorted((play.ranks, play.held.count(wild)) for play in leads) == sorted(expected.items())
    for play in leads:
        assert play.kind == kind_of(play.ranks, expected[play.ranks])
        assert not Counter(play.held) - Counter(hand)
    offered = wild_hints(hand, wild)
    assert offered
    assert set(offered) <= set(leads)
    for play in offered:
        assert classify_wild(play.held, play.ranks, wild) == play
    for last in seeded_last_plays(rng, wild):
        answers = {ranks: wilds for ranks, wilds in expected.items() if follows(ranks, wilds, last)}
        assert sorted(play.ranks for play in wild_plays(hand, wild, last)) == sorted(answers)
        fewest = {}
        for ranks, wilds in answers.items():
            body = kind_of(ranks, wilds), classify(ranks).low
            fewest[body] = min(fewest.get(body, 4), wilds)
        offered = wild_hints(hand, wild, last)
        assert {play.ranks for play in offered} <= set(answers)
        assert sorted(((p.kind, p.low), p.held.count(wild)) for p in offered) == sorted(
            fewest.items()
        )


@pytest.mark.parametrize("seed", range(40))
def test_plays_answers_and_hints_are_those_of_brute_force(seed):
    check_hand(seed)


@pytest.mark.long
def test_so_are_those_of_a_thousand_more_hands():
    for seed in range(40, 1040):
        check_hand(seed)


def test_readings_are_those_of_trying_every_substitution():
    rng, table, kinds = random.Random(1), sorted(TABLE), Counter()
    by_kind = {}
    for ranks in rng.sample(table, 3000) + [ranks for ranks in table if len(ranks) < 6]:
        by_kind.setdefault(classify(ranks).kind, []).append(ranks)
    for _ in range(400):
        wild = rng.choice(WILD_RANKS)
        cards = list(rng.choice(rng.choice(list(by_kind.values()))))
        for place in rng.sample(range(len(cards)), min(len(cards), rng.randint(0, 4))):
            cards[place] = wild if cards.count(wild) < 4 else cards[place]
        naturals, wilds = "".join(cards).replace(wild, ""), cards.count(wild)
        held, expected = naturals + wild * wilds, set()
        for meant in map("".join, combinations_with_replacement(WILD_RANKS, wilds)):
            ranks = in_order(naturals + meant)
            is_allowed = ranks in TABLE and bool(naturals or meant == held)
            play = classify_wild(held, naturals + meant, wild)
            assert (play is not None) == is_allowed
            if is_allowed:
                assert play.kind == kind_of(ranks, wilds)
                expected.add((play.kind, play.length, play.low))
        readings = wild_readings(held, wild)
        assert sorted((one.kind, one.length, one.low) for one in readings) == sorted(expected)
        assert all(in_order(one.held) == in_order(held) for one in readings)
        kinds.update(one.kind for one in readings)
    assert len(kinds) >= 15


@pytest.mark.parametrize(
    ("held", "readings"),
    [
        ("9997", ["9999", "7999"]),
        ("89TJ7", ["89TJQ", "789TJ"]),
        ("55667", ["55666", "55566"]),
        ("77", ["77"]),
        ("7777", ["7777"]),
        ("99997", []),
        ("B7", []),
    ],
)
def test_the_examples_of_the_rules_page(held, readings):
    assert [play.ranks for play in wild_readings(held, "7")] == readings


@pytest.mark.parametrize(
    ("hand", "last", "offered"),
    [
        ("4557KB", "33", ["47 as 44", "55", "K7 as KK"]),
        ("37", "4", ["7"]),
        ("37", "8", []),
        ("44449997BR", "33", ["99", "9997 as 9999", "4444", "BR", "44"]),
        ("557777", "44", ["55", "5577 as 5555", "7777", "77"]),
        ("34488897", "3335", ["3447 as 3444", "3888", "8887 as 8888"]),
    ],
)
def test_hints_go_by_body_then_by_bomb_then_break_bombs(hand, last, offered):
    assert [str(play) for play in wild_hints(hand, "7", last)] == offered


@pytest.mark.parametrize(
    ("hand", "offered"),
    [
        ("3467KK9", ["34967 as 34567", "KK"]),
        ("38K9", ["3", "8", "K", "9"]),
        ("35559", ["39555 as 33555", "3555", "9", "5559 as 5555"]),
        ("39999", ["3", "9999"]),
    ],
)
def test_a_leader_is_offered_a_wild_card_where_it_mends_a_chain_or_goes_out(hand, offered):
    assert [str(play) for play in wild_hints(hand, "9")] == offered


def test_a_hand_without_wild_cards_gets_the_usual_hints():
    assert [play.ranks for play in wild_hints("998755443", "K", "33")] == [
        play.ranks for play in hints("998755443", "33")
    ]


@pytest.mark.parametrize("wild", ["B", "", "34", "t", None, 7])
def test_only_a_rank_from_3_to_2_is_wild(wild):
    with pytest.raises(ValueError, match="the wild rank is one of"):
        wild_plays("345", wild)
