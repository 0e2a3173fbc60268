"""How far a turn's score lies below the network's top choice."""

from collections.abc import Sequence

from ddz_ai.network import score_options
from ddz_ai.turn import Turn, choices_in, legal_turns
from ddz_engine import Play, SeatView


def shortfalls(taken: Sequence[tuple[SeatView, Play | None]]) -> list[float]:
    """For each view and the turn taken there, the sum over its body and its kickers."""
    turns = [Turn(view, legal_turns(view)) for view, _ in taken]
    sums = [0.0] * len(taken)
    while undecided := {number: turn for number, turn in enumerate(turns) if turn.options}:
        scored = score_options(list(undecided.values()))
        for (number, turn), listed in zip(undecided.items(), scored, strict=True):
            scores = dict(zip(turn.options, listed, strict=True))
            owed = list(choices_in(taken[number][1]))
            for choice in turn.chosen:
                owed.remove(choice)
            # Kickers are played together, so they count in the order that does them most credit.
            choice = max([one for one in owed if one in scores], key=scores.__getitem__)
            sums[number] += max(listed) - scores[choice]
            turn.choose(choice)
    return sums
