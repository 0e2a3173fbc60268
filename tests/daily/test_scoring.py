"""What a deal is worth, and how par is played."""

import pytest
from msgspec.structs import replace

from ddz_ai import choose_move
from ddz_bot.par import play_par
from ddz_engine import seat_view
from ddz_matchmaking.daily.scoring import score_deal, was_fair
from ddz_protocol.internal.commands import ParPlayed
from ddz_protocol.moves import read_moves
from ddz_protocol.public.records import RecordedPass
from tests.history.records import played_record

RECORD = replace(played_record(1), scores=(4, -2, -2))


def made_by(*makers, seat=0):
    return replace(RECORD, history=tuple(RecordedPass(seat, by) for by in makers))


def scored(record, par):
    return score_deal(record, 0, ParPlayed(record.table, (par, 0, 0), ""))


@pytest.mark.parametrize(("par", "points"), [(-6, 2), (3, 2), (4, 1), (6, 0)])
def test_beating_par_gives_two_points_and_matching_it_one(par, points):
    score = scored(made_by("player"), par)
    assert (score.score, score.par, score.points, score.given_up) == (4, par, points, False)


@pytest.mark.parametrize(
    "record",
    [
        replace(made_by("player"), reason="aborted"),
        made_by("player", "bot", "bot"),
        made_by("timeout", "player", "bot"),
    ],
)
def test_a_deal_that_is_given_up_scores_the_least_that_there_is(record):
    score = scored(record, par=-96)
    assert (score.score, score.points, score.given_up) == (-96, 0, True)


def test_a_short_drop_does_not_cost_the_deal():
    assert scored(made_by("player", "timeout", "bot", "player"), par=0).points == 2


def test_a_deal_is_unfair_if_it_was_lost_or_the_clock_moved_for_a_bot():
    assert was_fair(made_by("timeout"), 0)
    assert not was_fair(made_by("timeout", seat=1), 0)
    assert not was_fair(replace(made_by(), cut=None), 0)


def test_par_is_what_strong_plays_from_each_seats_own_view():
    played, game, history = play_par(RECORD), RECORD.start(), ()
    for move in read_moves(played.moves):
        assert move == choose_move(seat_view(game, history, game.to_move), "strong")
        game, history = game.apply(move), (*history, move)
    assert played.scores == game.result().scores
