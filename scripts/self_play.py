"""Games for the bots to learn from. At a turn, each of the best few choices is played to the end.

In some games the other side plays as an eager beginner does, because a bot that has only ever met
itself fails to make the most of one. The decks are seeded "tuning N", and the arena's never are.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ddz_ai.clues import Clues
from ddz_ai.network import best_few
from ddz_ai.packed import ONE, Packed, combo, held, pack, ranks_in, unpack
from ddz_ai.plans import plan
from ddz_ai.playout import Playout
from ddz_ai.policy import best_choice, scores
from ddz_ai.situation import LANDLORD, Choice, Situation, choices, possible
from ddz_engine import DECK

GAMES_A_TASK = 50
_SHARE_OF_TURNS = 0.6


class Trial(NamedTuple):
    situation: Situation
    clues: Clues
    among: tuple[Choice, ...]
    # What each choice won, in stakes.
    values: tuple[float, ...]


def deal(random: Random) -> tuple[Playout, Packed]:
    """A new game, and the kitty that its landlord took."""
    deck = "".join(card[0] for card in random.sample(DECK, len(DECK)))
    hands = [pack(deck[:20]), pack(deck[20:37]), pack(deck[37:])]
    return Playout(hands, [20, 17, 17]), pack(deck[17:20])


def trials(task: int, share_against_beginners: float) -> Iterator[Trial]:
    random = Random(f"tuning {task}")
    for _ in range(GAMES_A_TASK):
        game, kitty = deal(random)
        landlords_hand = game.hands[LANDLORD]
        if random.random() < share_against_beginners:
            landlord, peasant = random.sample((best_choice, _beginner), 2)
            game.players = (landlord, peasant, peasant)
        history: tuple[Choice, ...] = ()
        while not history or game.make(history[-1]):
            situation, player = game.situation(), game.players[game.role]
            among = choices(situation)
            is_ours = player is best_choice and len(among) > 1
            if is_ours and (_beginner in game.players or random.random() < _SHARE_OF_TURNS):
                # With some noise, so that a choice which is wrongly scored low is tried too.
                noisy = [score + random.gauss(0, 0.5) for score in scores(situation, among)]
                _, among = best_few(noisy, among)
                shown = _without(kitty, landlords_hand - game.hands[LANDLORD])
                clues = Clues(history, 0 if game.role == LANDLORD else shown)
                yield Trial(situation, clues, among, tuple(map(game.value_of, among)))
                history += (among[0],)
            else:
                history += (player(situation),)


def _without(cards: Packed, shed: Packed) -> Packed:
    """There are no suits here, so a card counts as gone once any of its rank is."""
    return pack("".join((Counter(unpack(cards)) - Counter(unpack(shed))).elements()))


def _beginner(situation: Situation) -> Choice:
    """Leads from the bottom, and beats whatever it can with the least that will do."""
    role, hand, _, sizes, last, _ = situation
    if last is None:
        whole = plan(hand)
        return min(whole.plays + whole.kickers, key=lambda play: play.low)
    if last.size == last.width < 4:
        higher = [rank for rank in ranks_in(held(hand, last.width)) if rank > last.low]
        if higher:
            return combo(last.width * ONE[higher[0]])
    plays = [play for play in possible(hand, sizes[role], last) if play]
    lowest = min(plays, key=lambda play: (play.is_bomb, play.low), default=None)
    return None if lowest and lowest.is_bomb and situation.follows_partner else lowest
