"""Who can play in the arena. A player is a function from a seat's view to a move."""

import random
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import cast
from zipfile import BadZipFile

from ddz_ai import choose_move
from ddz_ai.network import WEIGHTS, load_network
from ddz_ai.strategy import Question, choose_moves
from ddz_ai.turn import legal_turns, move_for
from ddz_arena.own_rank import own_rank_move
from ddz_arena.searching import searching_move
from ddz_engine import (
    Bid,
    Double,
    Move,
    Pass,
    PlayCards,
    SeatView,
    legal_plays,
    pick_cards,
    ranks_of,
)
from ddz_runtime.errors import StartupError

Player = Callable[[SeatView], Move]


def _play(view: SeatView, ranks: str) -> Move:
    return (
        Pass(view.seat) if ranks == "pass" else PlayCards(view.seat, pick_cards(view.hand, ranks))
    )


def _actions(view: SeatView) -> list[str]:
    plays = [play.ranks for play in legal_plays(ranks_of(view.hand), view.last_play)]
    return ["pass", *plays] if view.last_play else plays


def _at_random(view: SeatView) -> Move:
    if view.phase == "bidding":
        return Bid(view.seat, random.choice(view.legal_bids))
    if view.phase == "doubling":
        return Double(view.seat, random.random() < 0.5)
    # The pass comes first.
    return move_for(view, random.choice(sorted(legal_turns(view), key=bool)))


def _bidding_always(top: bool, view: SeatView) -> Move:
    if view.phase == "bidding":
        return Bid(view.seat, view.legal_bids[-1] if top else 0)
    return choose_move(view)


def _robbing_always(robs: bool, view: SeatView) -> Move:
    return _bidding_always(robs, view) if view.stake else choose_move(view)


def _doubling_always(on: bool, view: SeatView) -> Move:
    return Double(view.seat, on) if view.phase == "doubling" else choose_move(view)


def _rlcard_rule_agent() -> Player:
    try:
        import numpy
        from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1
    except ImportError:
        raise StartupError("the player rlcard needs RLCard: pip install '.[rlcard]'") from None
    agent = DouDizhuRuleAgentV1()

    def move(view: SeatView) -> Move:
        if view.phase == "bidding":
            raise StartupError("RLCard's agent cannot bid; leave out --bidding and --rob")
        if view.wild:
            raise StartupError("RLCard's agent knows no wild cards; leave out --wild")
        trace = [
            (past.seat, ranks_of(past.cards) if isinstance(past, PlayCards) else "pass")
            for past in view.history
            if isinstance(past, PlayCards | Pass)
        ]
        seen = {"trace": trace, "current_hand": ranks_of(view.hand), "actions": _actions(view)}
        numpy.random.seed(random.getrandbits(32))
        state = {"raw_obs": seen | {"landlord": view.landlord, "self": view.seat}}
        return _play(view, str(agent.step(state)))

    return move


def _strong_with(weights: Path) -> Player:
    try:
        load_network(weights)
    except (OSError, EOFError, ValueError, BadZipFile) as error:
        raise StartupError(f"cannot load the weights {weights}: {error}") from None
    return lambda view: choose_moves([Question(view, "strong")], weights)[0]


_OURS: dict[str, Player] = {
    "easy": partial(choose_move, level="easy"),
    "fast": choose_move,
    "strong": partial(choose_move, level="strong"),
    "searching": searching_move,
    "own-rank": own_rank_move,
    "random": _at_random,
    "top-bid": partial(_bidding_always, True),
    "no-bid": partial(_bidding_always, False),
    "always-rob": partial(_robbing_always, True),
    "never-rob": partial(_robbing_always, False),
    "always-double": partial(_doubling_always, True),
    "never-double": partial(_doubling_always, False),
}


@cache
def find_player(name: str) -> Player:
    if name in _OURS:
        load_network(WEIGHTS)  # Now, or it would count as the time of a move.
        return _OURS[name]
    if name == "rlcard":
        return _rlcard_rule_agent()
    if name.endswith(".npz"):
        return _strong_with(Path(name))
    if ":" not in name:
        raise StartupError(
            f"{name!r} is not {', '.join(_OURS)}, rlcard, FILE.npz or module:callable"
        )
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise StartupError(f"cannot load the player {name}: {error}") from None
    if not callable(found):
        raise StartupError(f"{name} must be a function from a SeatView to a move")
    return cast(Player, found)
