"""The strong bot's first opinion: the fast bot's scores, corrected by a small neural network."""

import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from operator import add, itemgetter, mul

from ddz_ai import inputs, policy
from ddz_ai.clues import Clues
from ddz_ai.situation import Choice, Situation, choices

# It has learnt nothing about those that the fast bot thinks worse of.
MOST_CHOICES = 5

# As `python -m scripts.train_network` wrote them: for each unit, its weights and then its bias.
_FIRST, *_LATER = (
    [[thousandths / 1000 for thousandths in unit] for unit in layer]
    for layer in json.loads((files("ddz_ai") / "network.json").read_text("utf-8"))
)


def ranked_choices(situation: Situation, clues: Clues) -> list[tuple[float, Choice]]:
    """The best few, best first, with scores on the fast bot's scale."""
    among = choices(situation)
    if len(among) == 1:
        return [(0.0, among[0])]
    scores, among = best_few(policy.scores(situation, among), among)
    changes = corrections(
        inputs.of_situation(situation, clues), inputs.of_choices(situation, among)
    )
    return list(zip(*best_few(map(add, scores, changes), among), strict=True))


def best_few(
    scores: Iterable[float], among: tuple[Choice, ...]
) -> tuple[tuple[float, ...], tuple[Choice, ...]]:
    """The scores and the choices that the network is to weigh, best first."""
    ranked = sorted(zip(scores, among, strict=True), key=itemgetter(0), reverse=True)
    best_scores, best = zip(*ranked[:MOST_CHOICES], strict=True)
    return best_scores, best


def corrections(of_situation: list[float], of_choices: list[list[float]]) -> list[float]:
    # What the situation adds to each unit of the first layer is the same for every choice.
    first = [[*unit[len(of_situation) : -1], _signal(unit, of_situation)] for unit in _FIRST]
    found = []
    for row in of_choices:
        for layer in (first, *_LATER[:-1]):
            row = [max(0.0, _signal(unit, row)) for unit in layer]
        found.append(_signal(_LATER[-1][0], row))
    return found


def _signal(unit: Sequence[float], row: Sequence[float]) -> float:
    signal: float = sum(map(mul, unit, row), unit[-1])
    return signal
