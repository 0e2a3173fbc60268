"""Pairing and scoring."""

from collections import namedtuple
from fractions import Fraction
from itertools import chain, combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ddz_tournament.draws import draw_table, key_of, mix_of
from ddz_tournament.pairing import pair, who_has_met
from ddz_tournament.scoring import Deal, shares_by_seat, standings

Game = namedtuple("Game", "players scores")

scores_by_table = st.lists(st.tuples(*[st.integers(-4, 4)] * 3), min_size=1, max_size=12)


def play_rounds(count, rounds, random, is_shuffled):
    """Standings that hardly move make people meet again; so may standings that jump about."""
    line, tables = [f"p{number}" for number in range(count)], []
    for _ in range(rounds):
        paired = pair(line, who_has_met(tables))
        yield line, paired
        tables += paired
        line = random.sample(line, count) if is_shuffled else list(chain.from_iterable(paired))


@given(st.integers(0, 60), st.integers(1, 9), st.randoms(use_true_random=True), st.booleans())
@settings(deadline=None)
def test_everybody_sits_once_and_only_the_last_table_is_short(count, rounds, random, is_shuffled):
    for line, tables in play_rounds(count, rounds, random, is_shuffled):
        assert sorted(chain.from_iterable(tables)) == sorted(line)
        assert [len(table) for table in tables[:-1]] == [3] * (len(tables) - 1)
        assert len(tables) == -(-count // 3)


@given(st.integers(18, 24) | st.integers(18, 200), st.randoms(use_true_random=True), st.booleans())
@settings(deadline=None, max_examples=300)
def test_nobody_meets_twice_in_three_rounds_of_eighteen_or_more(count, random, is_shuffled):
    tables = [table for _, paired in play_rounds(count, 3, random, is_shuffled) for table in paired]
    meetings = [frozenset(two) for table in tables for two in combinations(table, 2)]
    assert len(meetings) == len(set(meetings))


def test_the_standings_sit_in_threes_and_only_near_neighbours_are_swapped():
    assert pair("abcdefg", {}) == [["a", "b", "c"], ["d", "e", "f"], ["g"]]
    assert pair("abcdefghi", who_has_met(["bcz"])) == [[*"adc"], [*"bef"], [*"ghi"]]


@given(scores_by_table)
def test_a_share_is_points_over_the_most_possible_and_shares_average_a_half(tables):
    shares, seen = shares_by_seat([Game("abc", scores) for scores in tables]), []
    for number, scores in enumerate(tables):
        for seat, score in enumerate(scores):
            others = [one[seat] for one in tables[:number] + tables[number + 1 :]]
            points = sum(2 * (other < score) + (other == score) for other in others)
            expected = Fraction(100 * points, 2 * len(others)) if others else 50
            assert shares[seat][score] == pytest.approx(float(expected))
            seen.append(shares[seat][score])
    assert sum(seen) / len(seen) == pytest.approx(50)


@given(st.lists(scores_by_table, min_size=1, max_size=4), st.booleans())
def test_a_rank_is_one_more_than_the_number_who_are_ahead(deals, is_duplicate):
    players = [f"p{number}" for number in range(36)]
    played = [
        Deal(1, [Game(players[3 * n : 3 * n + 3], scores) for n, scores in enumerate(tables)])
        for tables in deals
    ]
    placings = standings(players, played, is_duplicate)
    assert sorted(one.player for one in placings) == sorted(players)
    assert [one.rank for one in placings] == sorted(one.rank for one in placings)
    for one in placings:
        ahead = [other for other in placings if (other.score, other.total) > (one.score, one.total)]
        assert one.rank == len(ahead) + 1


def scored(deals, is_duplicate):
    return {one.player: one.score for one in standings("abcdez", deals, is_duplicate)}


FIRST = Deal(1, [Game("abc", (40, -20, -20)), Game(("d", "e", ""), (-80, 40, 40))])


def test_chips_add_up_and_a_missed_deal_is_its_lowest_score():
    second = Deal(1, [Game("abc", (0, 0, 0))], excused={"d", "e"})
    expected = {"a": 40, "b": -20, "c": -20, "d": -80, "e": 40, "z": -80}
    assert scored([FIRST, second], is_duplicate=False) == expected


def test_a_missed_duplicate_deal_is_forty_percent_or_the_own_mean_if_that_is_lower():
    second = Deal(2, [Game("bce", (20, -10, -10))])
    expected = {"a": 70, "b": 25, "c": 25, "d": 0, "e": 75, "z": 40}
    assert scored([FIRST, second], is_duplicate=True) == expected


def test_a_deal_that_was_aborted_everywhere_counts_for_nobody():
    for is_duplicate in (False, True):
        assert scored([FIRST, Deal(2, [])], is_duplicate) == scored([FIRST], is_duplicate)


def test_only_duplicate_tables_share_a_key_and_every_entrant_changes_it():
    mix = mix_of("secret", ["one", "", "three"])
    assert mix != mix_of("secret", ["one", "two", "three"])
    for is_duplicate, different in ((True, 4), (False, 8)):
        keys = {key_of(mix, r, d, n, is_duplicate) for r in (1, 2) for d in (1, 2) for n in (1, 2)}
        assert len(keys) == different


def test_bots_fill_a_short_table_in_any_seat():
    drawn = {tuple(draw_table(f"mix {number}", 1, ["a"])) for number in range(30)}
    assert drawn == {("a", "", ""), ("", "a", ""), ("", "", "a")}
