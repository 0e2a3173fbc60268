"""Seats' views in, moves out."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ddz_ai.bidding import choose_bid_or_double
from ddz_ai.levels import STYLES, Level, pick
from ddz_ai.manners import decent_turns
from ddz_ai.network import WEIGHTS, score_options
from ddz_ai.turn import Turn
from ddz_ai.wild import turn_with_wilds
from ddz_engine import Move, SeatView

# A batch rounds its sums otherwise than a single view does, by a hundredth of this at most.
_TOO_CLOSE_FOR_A_BATCH = 0.01


class Question(NamedTuple):
    view: SeatView
    level: Level
    seed: int = 0


def choose_move(view: SeatView, level: Level = "fast", seed: int = 0) -> Move:
    """A legal move for the view's seat, whose turn it must be.

    The same view and seed give the same move. The seed picks the slips of "easy" and "fast".
    """
    return choose_moves([Question(view, level, seed)])[0]


def choose_moves(questions: Sequence[Question], weights: Path = WEIGHTS) -> list[Move]:
    """What `choose_move` gives for each question, for less CPU than asking one at a time."""
    turns: dict[int, Turn] = {}
    for number, (view, level, _) in enumerate(questions):
        if level not in STYLES:
            raise ValueError(f"a bot's level is 'easy', 'fast' or 'strong', not {level!r}")
        if view.phase == "finished":
            raise ValueError("the game is over, so there is no move to choose")
        if view.phase == "playing":
            turns[number] = turn_with_wilds(view, decent_turns(view), weights)

    decide(turns, questions, weights)
    return [
        turns[number].move() if number in turns else choose_bid_or_double(view, weights)
        for number, (view, _, _) in enumerate(questions)
    ]


def decide(turns: dict[int, Turn], questions: Sequence[Question], weights: Path = WEIGHTS) -> None:
    """Completes each turn, for the question of the same number."""
    while undecided := {number: turn for number, turn in turns.items() if turn.options}:
        scored = score_options(list(undecided.values()), weights)
        for (number, turn), scores in zip(undecided.items(), scored, strict=True):
            _, level, seed = questions[number]
            option, lead = pick(turn, scores, level, seed)
            if lead < _TOO_CLOSE_FOR_A_BATCH and len(undecided) > 1:
                option, _ = pick(turn, score_options([turn], weights)[0], level, seed)
            turn.choose(option)
