from dataclasses import replace

import pytest

from ddz_ai import choose_move
from ddz_engine import DECK, Bid, Double, mode_named, pick_cards, seat_view
from tests.engine.games import CUT, bidding_game, replay, shuffled_deck

STRONG = "3456789KKKAA222BR"
FAIR = "3456799TJJQKAA222"
WEAK = "3345577889TTQQKKA"


def bid_of(ranks, room_bids, stake=0):
    view = seat_view(bidding_game(room_bids), [], 0)
    return choose_move(replace(view, hand=pick_cards(DECK, ranks), stake=stake)).amount


@pytest.mark.parametrize("room_bids", [(5,), (10, 20), (1, 2, 3), (1, 10, 100, 1000, 5000)])
def test_a_stronger_hand_bids_more_in_any_room(room_bids):
    assert bid_of(STRONG, room_bids) == room_bids[-1]
    assert bid_of(WEAK, room_bids) == 0


def test_a_fair_hand_opens_low_and_does_not_chase():
    assert bid_of(FAIR, (10, 20)) == 10
    assert bid_of(FAIR, (10, 20), stake=10) == 0


def test_three_bots_seldom_all_pass():
    def all_pass(game):
        return all(choose_move(seat_view(game, [], seat)) == Bid(seat, 0) for seat in range(3))

    assert sum(all_pass(bidding_game(seed=seed)) for seed in range(100)) < 15


def word_of(ranks, *bids):
    """In the mode "rob", by whoever speaks after these bids."""
    game, history = bidding_game(mode_named("rob", [10])), []
    for amount in bids:
        history.append(Bid(game.to_move, amount))
        game = game.apply(history[-1])
    view = seat_view(game, history, game.to_move)
    return choose_move(replace(view, hand=pick_cards(set(DECK) - set(view.kitty or ()), ranks)))


def test_a_fair_hand_calls_and_only_a_strong_one_robs():
    assert [word_of(ranks).amount for ranks in (WEAK, FAIR, STRONG)] == [0, 10, 10]
    assert [word_of(ranks, 10).amount for ranks in (WEAK, FAIR, STRONG)] == [0, 0, 20]
    assert word_of(STRONG, 10, 20, 40) == Bid(0, 80)


def test_only_a_strong_peasant_doubles():
    assert word_of(STRONG, 10, 0, 0) == Double(1, True)
    assert word_of(WEAK, 10, 0, 0) == Double(1, False)


def test_a_landlord_who_has_been_challenged_doubles_less_often():
    def doubles(seed, *words):
        game = replay(shuffled_deck(seed), CUT, mode_named("rob", [10]), words)
        return choose_move(seat_view(game, words, 0)).on

    call = Bid(0, 10), Bid(1, 0), Bid(2, 0)
    unopposed, opposed = (
        {seed for seed in range(30) if doubles(seed, *call, Double(1, on), Double(2, False))}
        for on in (False, True)
    )
    assert opposed < unopposed
