from random import Random

import pytest

from ddz_ai.lookahead import advance, lines_after
from ddz_ai.review import Judgement
from ddz_engine import Pass, seat_view
from ddz_training import calibration
from ddz_training.calibration import Trial
from tests.ai.deals import ending
from tests.engine.games import move_of


@pytest.mark.parametrize(("ranks", "wins"), [("R", True), ("3", False)])
def test_play_outs_tell_a_winning_move_from_a_losing_one(ranks, wins):
    game, history = ending("3R", "4", "5")
    lines = lines_after(seat_view(game, history, 0), move_of(0, game.hands[0], ranks), deals=3)
    assert [line.is_won for line in advance(lines, to_the_end=True)] == [wins] * 3


@pytest.mark.parametrize("error", [0, 0.2])
def test_the_error_of_one_move_leaves_out_the_luck_of_the_play_outs(error):
    chance, shown = Random(0), Judgement(0, Pass(0), 1, 0.3 + error)
    tried = [Trial(shown, [chance.random() < 0.3 for _ in range(8)]) for _ in range(1000)]
    assert calibration.error_of_one_move(tried) == pytest.approx(error, abs=0.05)


def test_marked_moves_lose_when_played_out():
    games = [calibration.play(["random", "strong", "strong"], Random(seed)) for seed in range(4)]
    tried = [trial for game in games for trial in calibration.trials(game, deals=3)]
    assert sum(trial.real_loss for trial in tried if trial.judgement.mark) > 0
    assert any(line.startswith("no mark") for line in calibration.report_on_moves(tried))


def test_the_report_on_players_ends_with_a_reviews_cost():
    assert list(calibration.report_on_players(2, Random(0)))[-1].startswith("CPU a review")
