"""Ratings and totals, with no database."""

from collections import Counter
from datetime import UTC, datetime
from random import Random
from statistics import mean

import pytest

from ddz_engine import ranks_of
from ddz_history.periods import DAY_MS, start_of_week, week_of
from ddz_history.rating import FIRST_RATING
from ddz_history.tally import FinishedGame, Tally
from ddz_protocol.public.frames import PastPlay
from tests.history.records import bare_record, played_record

STRENGTHS = {"a": 300, "b": 150, "c": 0, "d": -150, "e": -300}


def game_of(players, record):
    return FinishedGame(record, "", list(players), [])


def ratings_after(strengths, eagerness, edge, games=3_000):
    """Each player's mean rating over the later half. `eagerness` weighs who becomes landlord."""
    rng, tally, seen = Random(1), Tally(), {player: [] for player in strengths}
    for number in range(games):
        seated = rng.sample(list(strengths), 3)
        [landlord] = rng.choices(range(3), [eagerness[player] for player in seated])
        sides = [strengths[player] for player in seated]
        lead = sides.pop(landlord) + edge - mean(sides)
        wins = rng.random() < 1 / (1 + 10 ** (-lead / 400))
        tally.add(game_of(seated, bare_record(landlord, wins)))
        for player in seated if number > games / 2 else ():
            seen[player].append(tally.players[player].rating)
    return {player: mean(ratings) for player, ratings in seen.items()}


@pytest.mark.parametrize("edge", [-150, 150])
@pytest.mark.parametrize("eagerness", [(16, 8, 4, 2, 1), (1, 2, 4, 8, 16)])
def test_ratings_follow_strength_whoever_is_landlord_more_often(eagerness, edge):
    ratings = ratings_after(STRENGTHS, dict(zip(STRENGTHS, eagerness, strict=True)), edge)
    assert sorted(ratings, key=ratings.get, reverse=True) == list(STRENGTHS)


def test_equals_stay_equal_though_one_always_takes_the_better_role():
    eagerness = dict.fromkeys(STRENGTHS, 1) | {"a": 20}
    ratings = ratings_after(dict.fromkeys(STRENGTHS, 0), eagerness, edge=200)
    # Without the landlord's edge, "a" would be some 200 above the rest.
    assert abs(ratings.pop("a") - mean(ratings.values())) < 50


@pytest.mark.parametrize(
    ("players", "record", "is_counted"),
    [
        (["a", "b", ""], bare_record(), True),
        ("abc", bare_record(practice=True, party=True, deltas=(0, 0, 0)), False),
        ("abc", bare_record(None, reason="no_bids", winner=None, deltas=(0, 0, 0)), False),
        ("abc", bare_record(reason="aborted", winner=None, deltas=(0, 0, 0)), False),
    ],
)
def test_only_three_people_playing_for_chips_are_rated(players, record, is_counted):
    tally = Tally()
    tally.add(game_of(players, record))
    totals = tally.players["a"]
    assert (totals.rating, totals.rated_games) == (FIRST_RATING, 0)
    assert totals.landlord_games == is_counted
    assert tally.days[0].house_chips == (-20 if is_counted else 0)


def test_bombs_and_springs_go_to_those_who_made_them():
    tally, bombs = Tally(), Counter()
    for record in map(played_record, range(40)):
        tally.add(game_of("abc", record))
        for move in record.history:
            ranks = ranks_of(move.cards) if isinstance(move, PastPlay) else ""
            bombs["abc"[move.seat]] += ranks == "BR" or (len(ranks), len(set(ranks))) == (4, 1)
    assert bombs.total() > 0
    assert {player: tally.players[player].bombs for player in "abc"} == bombs
    tally.add(game_of("xyz", bare_record(1, False, spring="anti_spring")))
    assert [tally.players[player].springs for player in "xyz"] == [1, 0, 1]


def test_a_soft_bomb_counts_and_the_same_cards_as_a_trio_and_a_kicker_do_not():
    cards, tally = ("7S", "9S", "9H", "9D"), Tally()
    history = PastPlay(0, cards, "9999"), PastPlay(1, cards, "7999")
    tally.add(game_of("abc", bare_record(mode="wild", bombs=1, history=history)))
    assert [tally.players[player].bombs for player in "abc"] == [1, 0, 0]
    assert list(tally.edges) == ["wild"]


def test_a_week_starts_afresh_on_monday():
    monday = round(datetime(2026, 12, 28, tzinfo=UTC).timestamp() * 1000)
    assert start_of_week(week_of(monday + 7 * DAY_MS - 1)) == monday
    tally = Tally()
    for finished_at in (monday - 2, monday - 1, monday):
        before = tally.players["a"].rating if tally.players else FIRST_RATING
        tally.add(game_of("abc", bare_record(finished_at=finished_at)))
    totals = tally.players["a"]
    assert (totals.rated_games, totals.week_games) == (3, 1)
    assert totals.week_gain == pytest.approx(totals.rating - before)
    assert [day.players for day in tally.days.values()] == [3, 3]
