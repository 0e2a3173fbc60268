"""The player `searching`: "strong", overruled near the end by the search that reviews use.

It is here to measure whether the search would make the bot stronger. docs/bots.md has the result.
"""

from contextlib import suppress

from ddz_ai import choose_move
from ddz_ai.endgame.proof import Proof
from ddz_ai.endgame.search import Search, is_near_the_end
from ddz_ai.endgame.solver import OutOfNodes
from ddz_ai.manners import decent_turns
from ddz_ai.shortfall import shortfalls
from ddz_ai.turn import move_for, turn_in
from ddz_engine import Move, SeatView

_NODES = 8000
_MOST_CARDS_FOR_A_PROOF = 10
_RIVALS = 3
# The search takes every layout to be as likely, while the network reads the others' play. So a
# rival must win this much more often, and more for each point by which its score falls short.
_LEAST_GAIN, _GAIN_FOR_A_POINT = 0.03, 0.01


def searching_move(view: SeatView) -> Move:
    move = choose_move(view, "strong")
    if view.phase != "playing" or len(turns := decent_turns(view)) == 1:
        return move
    advised = turn_in(move, view.wild)
    turns.remove(advised)
    if len(view.hand) <= _MOST_CARDS_FOR_A_PROOF:
        proof = Proof(view)
        if proved := next(filter(proof.wins, [advised, *turns]), None):
            return move_for(view, proved)
    if view.wild or not is_near_the_end(view):  # No shortfall can be had with wild cards.
        return move

    gaps = dict(zip(turns, shortfalls([(view, turn) for turn in turns]), strict=True))
    search, best = Search(view, _NODES), advised
    with suppress(OutOfNodes):
        to_beat = search.chance(advised) + _LEAST_GAIN
        for rival in sorted(turns, key=gaps.__getitem__)[:_RIVALS]:
            handicap = _GAIN_FOR_A_POINT * gaps[rival]
            if to_beat + handicap < 1 and (worth := search.chance(rival) - handicap) > to_beat:
                best, to_beat = rival, worth
    return move_for(view, best)
