"""Fits the fast bot's weights by self-play: `python -m scripts.tune_bot [ROUNDS] [GAMES_A_ROUND]`.

Each round, the present weights play games. Wherever two choices of a turn end differently, the
weights are fitted to prefer the better. Train the network again afterwards.
"""

import json
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, repeat
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from ddz_ai import weights
from ddz_ai.bidding import bid_features
from ddz_ai.features import NAMES, context, describe
from ddz_ai.policy import best_choice
from scripts.self_play import GAMES_A_TASK, deal, trials

Array = NDArray[np.float64]
Weights = dict[str, list[float]]

_FILE = Path(weights.__file__).with_name("weights.json")
_SHARE_AGAINST_BEGINNERS = 0.7
_ROUNDS_REMEMBERED = 4
_BID_GAMES = 6000


def _compare_choices(task: int, play: Weights) -> dict[str, Array]:
    """By context, a row for each pair: the better's features less the worse's, then by how much."""
    weights.PLAY.update(play)
    rows = defaultdict(list)
    for situation, _, among, values in trials(task, _SHARE_AGAINST_BEGINNERS):
        tried = zip(values, describe(situation, among), strict=True)
        for (low, worse), (high, better) in combinations(sorted(tried), 2):
            if high > low:
                rows[context(situation)].append([*np.subtract(better, worse), high - low])
    return {name: np.array(found) for name, found in rows.items()}


def _try_hands(task: int, play: Weights) -> Array:
    """A row for each hand: its features, negated if it lost as landlord, then 1."""
    weights.PLAY.update(play)
    random, rows = Random(f"tuning bids {task}"), []
    for _ in range(GAMES_A_TASK):
        game, kitty = deal(random)
        sign = np.sign(game.value_of(best_choice(game.situation())))
        rows.append([*(sign * np.array(bid_features(game.hands[0] - kitty))), 1])
    return np.array(rows)


def _fit(rows: Array, prior: Array, pull: float) -> Array:
    """Weighted logistic regression by Newton's method, held near `prior`."""
    features, importance = rows[:, :-1], rows[:, -1]
    fitted = prior.copy()
    for _ in range(12):
        wrong = 1 / (1 + np.exp(features @ fitted))
        slope = features.T @ (importance * wrong) - pull * (fitted - prior)
        curve = (features.T * (importance * wrong * (1 - wrong))) @ features
        fitted += np.linalg.solve(curve + pull * np.eye(len(prior)), slope)
    return fitted


def _fit_play(batches: list[dict[str, Array]]) -> Weights:
    """Each context's weights lean on those of all the contexts with the same task."""
    no_rows = np.empty((0, len(NAMES) + 1))
    rows = {name: np.vstack([one.get(name, no_rows) for one in batches]) for name in weights.PLAY}
    play: Weights = {}
    for task in ("lead", "follow", "partner"):
        names = [name for name in rows if name.startswith(task)]
        shared = _fit(np.vstack([rows[name] for name in names]), np.zeros(len(NAMES)), pull=8)
        play |= {name: _fit(rows[name], shared, pull=40).tolist() for name in names}
    return play


def _write(play: Weights, bid: list[float]) -> None:
    named = {
        name: dict(zip(NAMES, np.round(fitted, 3).tolist(), strict=True))
        for name, fitted in play.items()
    }
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(one)}" for name, one in named.items())
    _FILE.write_text(f'{{"bid": {np.round(bid, 3).tolist()}, "play": {{\n{lines}\n}}}}\n')


def main(rounds: int = 8, games: int = 1000) -> None:
    play, tasks = dict(weights.PLAY), games // GAMES_A_TASK
    batches: list[dict[str, Array]] = []
    with ProcessPoolExecutor() as pool:
        for number in range(rounds):
            numbers = range(number * tasks, (number + 1) * tasks)
            batches += pool.map(_compare_choices, numbers, repeat(play))
            del batches[: -tasks * min(_ROUNDS_REMEMBERED, 1 + number)]
            play = _fit_play(batches)
            _write(play, weights.BID)
            print(f"round {number + 1} of {rounds}", flush=True)
        hands = np.vstack(
            list(pool.map(_try_hands, range(_BID_GAMES // GAMES_A_TASK), repeat(play)))
        )
    _write(play, _fit(hands, np.zeros(len(weights.BID)), pull=1).tolist())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
