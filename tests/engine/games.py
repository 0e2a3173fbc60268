"""Games set up or played out for a test."""

import random
from functools import reduce

from ddz_engine import (
    DECK,
    Bid,
    Double,
    Game,
    Pass,
    PlayCards,
    legal_plays,
    pick_cards,
    ranks_of,
    seat_view,
    wild_plays,
)

# Its point is 3, so seat 0 bids first.
CUT = "3S"


def shuffled_deck(seed):
    return random.Random(seed).sample(DECK, len(DECK))


def bidding_game(room_bids=(1, 2, 3), seed=0):
    return Game.start(shuffled_deck(seed), CUT, room_bids)


def playing_game(*hands):
    """Seat 0 is landlord for a stake of 10, and leads. The hands are rank strings."""
    undealt = set(DECK)
    dealt = []
    for ranks in hands:
        dealt.append(pick_cards(undealt, ranks))
        undealt -= set(dealt[-1])
    return bidding_game((10,)).apply(Bid(0, 10))._replace(hands=tuple(dealt))


def move_of(seat, hand, ranks):
    """The move that plays these ranks, or passes for "-"."""
    return Pass(seat) if ranks == "-" else PlayCards(seat, pick_cards(hand, ranks))


def after(game, plays):
    """The game after plays such as "33 - 44", made in turn."""
    for ranks in plays.split():
        game = game.apply(move_of(game.to_move, game.hands[game.to_move], ranks))
    return game


def random_move(view, rng):
    if view.phase == "bidding":
        return Bid(view.seat, rng.choice(view.legal_bids))
    if view.phase == "doubling":
        may_open = view.open_hand and view.seat == view.landlord
        return Double(view.seat, rng.random() < 0.5, may_open and rng.random() < 0.5)
    if view.wild:
        plays = wild_plays(ranks_of(view.hand), view.wild, view.play_to_beat)
        play = rng.choice([*plays, None] if view.last_play else plays)
        return play.move(view.seat, view.hand) if play else Pass(view.seat)
    options = [str(play) for play in legal_plays(ranks_of(view.hand), view.last_play)]
    return move_of(view.seat, view.hand, rng.choice([*options, "-"] if view.last_play else options))


def play_out(game, choose):
    """Every state up to the end, this one first, and the moves that `choose(view)` made."""
    states, moves = [game], []
    while game.to_move is not None:
        moves.append(choose(seat_view(game, moves, game.to_move)))
        game = game.apply(moves[-1])
        states.append(game)
    return states, moves


def replay(deck, cut, mode, moves, wild=None):
    return reduce(Game.apply, moves, Game.start(deck, cut, mode, wild))
