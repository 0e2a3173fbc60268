"""The strong bot: plays its best few choices out over deals that fit all that is public."""

from random import Random
from time import thread_time

from ddz_ai.clues import Clues
from ddz_ai.network import ranked_choices
from ddz_ai.packed import Packed, pack, unpack
from ddz_ai.playout import Playout
from ddz_ai.situation import LANDLORD, Choice, Situation

# The budget is counted in turns weighed, so that a seed gives the same choice on any machine. The
# clock only stops a machine that is ten times too slow.
_EFFORT = 750
_MOST_SECONDS = 1.0
_MOST_DEALS = 60
# Where this many deals in a row end the same whatever is chosen, the game is as good as decided.
_ENOUGH_TIES = 8
# Earlier than this, a sample that fits the budget says less than the network does.
_MOST_CARDS_LEFT = 41
_MOST_CHOICES = 4
_WORST_SCORE_GAP = 0.8
# What one point of a choice's score is worth, in stakes summed over the deals.
_TRUST_IN_SCORE = 14.0
# A choice is dropped once it trails by this many stakes.
_HOPELESS = 12.0


def search(situation: Situation, clues: Clues, bombs: int, random: Random) -> Choice:
    ranked = ranked_choices(situation, clues)
    totals = {
        choice: _TRUST_IN_SCORE * score
        for score, choice in ranked[:_MOST_CHOICES]
        if ranked[0][0] - score <= _WORST_SCORE_GAP
    }
    effort_left = _EFFORT if sum(situation.sizes) <= _MOST_CARDS_LEFT else 0
    stop_at = thread_time() + _MOST_SECONDS
    hidden = list(unpack(situation.unseen - clues.landlord_holds))
    ties = 0
    for _ in range(_MOST_DEALS):
        if len(totals) == 1 or effort_left <= 0 or ties >= _ENOUGH_TIES or thread_time() > stop_at:
            break
        random.shuffle(hidden)
        game = _deal(situation, clues.landlord_holds, bombs, "".join(hidden))
        values = {choice: game.value_of(choice) for choice in totals}
        totals = {choice: total + values[choice] for choice, total in totals.items()}
        ties = ties + 1 if len(set(values.values())) == 1 else 0
        effort_left -= game.effort
        least = max(totals.values()) - _HOPELESS
        totals = {choice: total for choice, total in totals.items() if total > least}
    return max(totals, key=totals.__getitem__)


def _deal(situation: Situation, landlord_holds: Packed, bombs: int, hidden: str) -> Playout:
    hands = []
    for role, size in enumerate(situation.sizes):
        if role == situation.role:
            hands.append(situation.hand)
            continue
        known = landlord_holds if role == LANDLORD else 0
        drawn = size - len(unpack(known))
        hands.append(known + pack(hidden[:drawn]))
        hidden = hidden[drawn:]
    role, sizes = situation.role, list(situation.sizes)
    return Playout(hands, sizes, role, situation.last, situation.last_role, bombs)
