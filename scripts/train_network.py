"""Trains the strong bot's network by self-play: `python -m scripts.train_network [GAMES]`.

Wherever two choices of a turn end differently, it learns to prefer the better. What it learns is a
correction to the fast bot's scores, so it must be trained again whenever those are tuned.
"""

import json
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddz_ai import inputs, policy
from ddz_ai.network import MOST_CHOICES
from scripts.self_play import GAMES_A_TASK, Trial, trials

Array = NDArray[np.floating]

_FILE = Path(inputs.__file__).with_name("network.json")
_HIDDEN = (128, 32)
_EPOCHS = 2
_BATCH = 512
# With twice this rate and three times this decay, half of the units died.
_LEARNING_RATE = 1.5e-3
_WEIGHT_DECAY = 0.03


class Turns(NamedTuple):
    """By turn and then by choice. A turn with few choices is padded with values that are NaN."""

    situations: Array
    choices: Array
    fast_scores: Array
    values: Array


def as_turns(tried: Iterable[Trial]) -> Turns:
    telling = [trial for trial in tried if len(set(trial.values)) > 1]
    situations, choices, scores, values = [], [], [], []
    for situation, clues, among, won in telling:
        padded = among + among[:1] * (MOST_CHOICES - len(among))
        situations.append(inputs.of_situation(situation, clues))
        choices.append(inputs.of_choices(situation, padded))
        scores.append(policy.scores(situation, padded))
        values.append(won + (np.nan,) * (MOST_CHOICES - len(among)))
    # At half precision, so that millions fit in memory.
    return Turns(*(np.array(one, np.float16) for one in (situations, choices, scores, values)))


def _play(task: int) -> Turns:
    return as_turns(trials(task, share_against_beginners=task % 3 == 2))


def forward(layers: list[Array], rows: Array) -> list[Array]:
    """What each layer is given, and then the corrections. A layer's last row is its bias."""
    signals = [rows]
    for layer in layers[:-1]:
        signals.append(np.maximum(0, signals[-1] @ layer[:-1] + layer[-1]))
    return [*signals, signals[-1] @ layers[-1][:-1] + layers[-1][-1]]


def _gradients(layers: list[Array], batch: Turns) -> list[Array]:
    """Of the logistic loss over pairs of choices, each weighted by the stakes between the two."""
    is_real = ~np.isnan(batch.values)
    rows = [batch.situations[is_real.nonzero()[0]], batch.choices[is_real]]
    *signals, corrections = forward(layers, np.hstack(rows, dtype=np.float32))
    scores, values = batch.fast_scores.astype(np.float32), batch.values.astype(np.float32)
    scores[is_real] += corrections[:, 0]
    stakes = np.fmax(0, values[:, :, None] - values[:, None, :])
    regret = stakes * (1 - np.tanh((scores[:, :, None] - scores[:, None, :]) / 2)) / 2
    error = (regret.sum(1) - regret.sum(2))[is_real][:, None] / len(scores)
    gradients = []
    for layer, signal in zip(layers[::-1], signals[::-1], strict=True):
        gradients.append(np.vstack([signal.T @ error, error.sum(0)]))
        error = error @ layer[:-1].T * (signal > 0)
    return gradients[::-1]


def fit(turns: Turns) -> list[Array]:
    """By AdamW, with a learning rate that falls evenly to nothing."""
    random, count = np.random.default_rng(0), len(turns.values)
    sizes = (turns.situations.shape[1] + turns.choices.shape[2], *_HIDDEN, 1)
    layers = [
        random.normal(0, before**-0.5, (before + 1, after)).astype(np.float32)
        for before, after in pairwise(sizes)
    ]
    layers[-1] *= 0  # So that it starts out as the fast bot.
    means, squares = [0 * layer for layer in layers], [0 * layer for layer in layers]
    order = np.concatenate([random.permutation(count) for _ in range(_EPOCHS)])
    batches = np.array_split(order, len(order) // _BATCH)
    for step, picked in enumerate(batches, 1):
        rate = _LEARNING_RATE * (1 - step / len(batches))
        gradients = _gradients(layers, Turns(*(column[picked] for column in turns)))
        for layer, gradient, mean, square in zip(layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.999**step)) + 1e-8
            layer -= rate * (mean / spread + _WEIGHT_DECAY * layer)
    return layers


def _write(layers: list[Array]) -> None:
    """A line for each unit: its weights and then its bias, in thousandths."""
    units = [np.rint(layer.T * 1000).astype(int).tolist() for layer in layers]
    _FILE.write_text(json.dumps(units, separators=(",", ":")).replace("],", "],\n") + "\n")


def main(games: int = 1_000_000) -> None:
    played = []
    with ProcessPoolExecutor() as pool:
        for turns in pool.map(_play, range(games // GAMES_A_TASK)):
            played.append(turns)
            print(f"\r{len(played) * GAMES_A_TASK:,} of {games:,} games", end="", flush=True)
    print()
    _write(fit(Turns(*map(np.concatenate, zip(*played, strict=True)))))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
