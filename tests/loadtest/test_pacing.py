"""The generator's games, played on the engine against a clock that only thinking moves."""

import random
from collections import Counter
from statistics import mean
from types import SimpleNamespace

import pytest

from ddz_engine import PlayCards, seat_view
from ddz_loadtest import pacing
from ddz_loadtest.player import plain_move
from ddz_loadtest.workload import Workload
from tests.engine.games import bidding_game

TABLES, THINK = 1500, 3


def fewest_cards_at_each_move(seed):
    game, history, fewest = bidding_game(seed=seed), [], []
    while game.phase != "finished":
        fewest.append(min(map(len, game.hands)))
        view = seat_view(game, history, game.to_move)
        plays = [move for move in history[-2:] if isinstance(move, PlayCards)]
        table = SimpleNamespace(
            phase=view.phase,
            seat=view.seat,
            view=lambda view=view: view,
            hand=view.hand,
            wild=view.wild,
            play_to_beat=plays[-1] if plays else None,
        )
        history.append(plain_move(table))
        game = game.apply(history[-1])
    return fewest


@pytest.fixture(scope="module")
def games():
    return [fewest_cards_at_each_move(seed) for seed in range(100)]


def test_a_game_is_as_long_as_the_pacing_takes_it_to_be(games):
    assert mean(map(len, games)) == pytest.approx(pacing.MOVES_A_GAME, rel=0.05)


@pytest.mark.parametrize("ramp", [10, 70, 200])
def test_games_end_at_the_due_rate_from_the_first_measured_second(games, ramp, monkeypatch):
    chance, ends, now = random.Random(0), Counter(), 0
    monkeypatch.setattr(pacing, "time", SimpleNamespace(time=lambda: now))
    workload = Workload([], TABLES, 90, THINK, ramp)
    paced = pacing.Pacing(workload, start=0)
    for table in range(TABLES):
        now = workload.arrival_seconds * table / TABLES
        while now < ramp + 90:
            opened_at = now
            game = chance.randbytes(6).hex()
            for turn, fewest in enumerate(chance.choice(games)):
                now += paced.seconds_to_think(game, turn, opened_at, fewest)
            ends[(now - ramp) // 30] += 1
    due = 30 * TABLES / THINK / pacing.MOVES_A_GAME
    assert [ends[third] for third in range(3)] == pytest.approx([due] * 3, rel=0.2)
