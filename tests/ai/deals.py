import random

from ddz_engine import DECK, RANKS, PlayCards, ranks_of, sort_cards
from tests.engine.games import bidding_game, playing_game


def clumped_game(seed):
    """Cards of a rank mostly stay together, which gives the rare kinds of play their turn."""
    rng = random.Random(seed)
    place = {rank: number / 15 for number, rank in enumerate(RANKS)}
    deck = sorted(DECK, key=lambda card: (place[card[0]] + seed * 0.37 + rng.gauss(0, 0.05)) % 1)
    hands = tuple(sort_cards(deck[start : start + 17]) for start in (0, 17, 34))
    return bidding_game()._replace(hands=hands, kitty=sort_cards(deck[51:]))


def ending(*hands, to_move=0):
    """A game with these rank strings left and `to_move` on lead, and a history that explains it.

    Seat 0 is landlord. The other cards have gone as singles, and the kitty among them.
    """
    game = playing_game(*hands)
    gone = [card for card in DECK if not any(card in hand for hand in game.hands)]
    game = game._replace(to_move=to_move, kitty=tuple(gone[:3]))
    owners = [
        seat for seat, hand in enumerate(hands) for _ in range(17 + 3 * (not seat) - len(hand))
    ]
    return game, [PlayCards(seat, (card,)) for seat, card in zip(owners, gone, strict=True)]


def random_ending(seed, most_cards):
    rng = random.Random(seed)
    # From few ranks, so that there are pairs, trios and bombs.
    cards = rng.sample(DECK[-rng.choice([16, 30]) :], 3 * most_cards)
    hands = [ranks_of(cards[seat::3][: rng.randint(1, most_cards)]) for seat in range(3)]
    return ending(*hands, to_move=rng.randrange(3))
