"""The questions that the network answers.

NumPy and the weights are loaded by the first question, so importing `ddz_ai` costs neither.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ddz_ai.inputs import choice_inputs, view_inputs, with_hand
from ddz_ai.turn import Turn
from ddz_engine import SeatView

if TYPE_CHECKING:
    from ddz_ai.layers import Network

WEIGHTS = Path(__file__).with_name("weights.npz")


@cache
def load_network(weights: Path) -> "Network":
    from ddz_ai.layers import Network

    return Network(weights)


def score_options(turns: Sequence[Turn], weights: Path = WEIGHTS) -> list[list[float]]:
    """For each turn, a score for each of its options. The highest is the network's choice."""
    views = [view_inputs(turn.view, turn.chosen, turn.kickers_owed, turn.hand) for turn in turns]
    options = [choice_inputs(turn.hand, turn.chosen, turn.options) for turn in turns]
    return load_network(weights).scores(views, options)


def win_chances(views: Sequence[SeatView], weights: Path = WEIGHTS) -> list[float]:
    """For each view, the chance that its seat's side wins. It must be that seat's turn to play."""
    return load_network(weights).win_chances([view_inputs(view) for view in views])


def chances_with_hands(view: SeatView, hands: Sequence[str], weights: Path) -> list[float]:
    """As `win_chances`, for each of these rank strings that the seat's cards might stand for."""
    inputs = view_inputs(view)
    return load_network(weights).win_chances([with_hand(inputs, hand) for hand in hands])
