"""How the levels below "strong" stray from the network's top choice."""

from math import inf
from random import Random
from typing import Literal, NamedTuple

from ddz_ai.manners import partner_holds_the_table
from ddz_ai.turn import PASS, Choice, Turn
from ddz_engine import RANKS, SeatView

Level = Literal["easy", "fast", "strong"]


class Style(NamedTuple):
    """The most that is added to an option's score. One further behind than both is never taken."""

    noise: float  # At random.
    habit: float  # For doing as a beginner would.


STYLES: dict[Level, Style] = {
    "easy": Style(noise=25, habit=60),
    "fast": Style(noise=12, habit=0),
    "strong": Style(noise=0, habit=0),
}

# Once a hand is this small, a slip decides the game in plain sight.
_NEARLY_OUT = 2


def pick(turn: Turn, scores: list[float], level: Level, seed: int) -> tuple[Choice, float]:
    """The option that the level takes, and the narrowest lead on which that rests."""
    view, hand, style = turn.view, turn.hand, STYLES[level]
    top, top_lead = _highest(turn.options, scores)
    # No level strays over bombs, which double the stake, nor over kickers, where it looks silly.
    if (
        not any(style)
        or turn.chosen
        or min(view.cards_left) <= _NEARLY_OUT
        or _uses_bomb(top, hand)
    ):
        return top, top_lead
    chance = Random(f"{seed} {hand} {view.cards_left}")
    leanings = [
        -inf
        if _uses_bomb(option, hand)
        else score + style.noise * chance.random() + style.habit * _beginners_liking(option, view)
        for option, score in zip(turn.options, scores, strict=True)
    ]
    taken, lead = _highest(turn.options, leanings)
    return taken, min(lead, top_lead)


def _highest(options: list[Choice], scores: list[float]) -> tuple[Choice, float]:
    second, first = sorted(scores)[-2:]
    return options[scores.index(first)], first - second


def _uses_bomb(option: Choice, hand: str) -> bool:
    """Whether it plays or breaks up a bomb or the rocket."""
    return any(hand.count(rank) == 4 or (rank in "BR" and "BR" in hand) for rank in option.ranks)


def _beginners_liking(option: Choice, view: SeatView) -> float:
    """From 0 to 1. A beginner sheds low cards, beats any opponent, and never beats a partner."""
    if option == PASS:
        return float(partner_holds_the_table(view))
    return 1 - RANKS.index(option.ranks[0]) / len(RANKS)
