"""The strong bot's first opinion: the fast bot's scores, corrected by a small neural network."""

import json
from collections.abc import Sequence
from importlib.resources import files
from operator import itemgetter, mul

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
    scored = zip(policy.scores(situation, among), among, strict=True)
    scores, among = zip(*_best_first(list(scored))[:MOST_CHOICES], strict=True)
    changes = corrections(
        inputs.of_situation(situation, clues), inputs.of_choices(situation, among)
    )
    return _best_first(
        [(score + change, one) for score, change, one in zip(scores, changes, among, strict=True)]
    )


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


def _best_first(scored: list[tuple[float, Choice]]) -> list[tuple[float, Choice]]:
    return sorted(scored, key=itemgetter(0), reverse=True)
