"""The fast bot: each reasonable choice gets a weighted sum of its features, and the best wins."""

from operator import mul

from ddz_ai import weights
from ddz_ai.features import context, describe
from ddz_ai.situation import Choice, Situation, choices


def scores(situation: Situation, among: tuple[Choice, ...]) -> list[float]:
    """A difference of 1 means odds of about e to 1 that the higher is the better, if either is."""
    fitted = weights.PLAY[context(situation)]
    return [sum(map(mul, fitted, features)) for features in describe(situation, among)]


def best_choice(situation: Situation) -> Choice:
    among = choices(situation)
    if len(among) == 1:
        return among[0]
    scored = scores(situation, among)
    return among[scored.index(max(scored))]
