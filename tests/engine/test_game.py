import pytest

from ddz_engine import Bid, IllegalMove, Pass, PlayCards, Result, sort_cards
from tests.engine.games import after, bidding_game, playing_game


def after_bids(*amounts):
    game = bidding_game((1, 2, 3))
    for amount in amounts:
        game = game.apply(Bid(game.to_move, amount))
    return game


def refusal(game, move):
    with pytest.raises(IllegalMove) as refused:
        game.apply(move)
    assert str(refused.value)
    return refused.value.code


@pytest.mark.parametrize(
    ("amounts", "landlord", "stake"),
    [
        ((1, 0, 0), 0, 1),
        ((0, 0, 1), 2, 1),
        ((1, 2, 0), 1, 2),
        ((1, 2, 3), 2, 3),
        ((3,), 0, 3),
        ((1, 3), 1, 3),
    ],
)
def test_the_highest_bidder_takes_the_kitty_and_leads(amounts, landlord, stake):
    before, game = after_bids(*amounts[:-1]), after_bids(*amounts)
    assert (before.phase, before.landlord) == ("bidding", None)
    assert (game.phase, game.landlord, game.stake) == ("playing", landlord, stake)
    assert (game.to_move, game.last_play, game.turn) == (landlord, None, len(amounts))
    assert game.hands[landlord] == sort_cards(before.hands[landlord] + before.kitty)


def test_three_passes_end_the_game_with_nobody_to_move():
    game = after_bids(0, 0, 0)
    assert (game.phase, game.to_move, game.landlord) == ("finished", None, None)
    assert game.hands == after_bids().hands
    assert game.result() == Result("no_bids", None, None, 1, (0, 0, 0))
    assert refusal(game, Bid(0, 1)) == "not_your_turn"
    with pytest.raises(ValueError, match="no clock"):
        game.timeout_move()


@pytest.mark.parametrize("amount", [1, 2, 4, -1])
def test_a_bid_must_be_the_rooms_and_exceed_the_last(amount):
    assert refusal(after_bids(2), Bid(1, amount)) == "invalid_bid"


@pytest.mark.parametrize("room_bids", [(), (0, 1), (-1,), (1, 1)])
def test_a_room_with_unusable_bids_is_refused(room_bids):
    with pytest.raises(ValueError, match="a room needs"):
        bidding_game(room_bids)


def test_the_lead_returns_after_two_passes():
    game = after(playing_game("389", "45", "67"), "3 4 -")
    assert (game.to_move, game.last_play, game.last_seat) == (0, "4", 1)
    game = after(game, "-")
    assert (game.to_move, game.last_play, game.last_seat) == (1, None, None)


def test_a_player_who_passed_may_play_later_in_the_round():
    assert after(playing_game("389", "5K", "67"), "3 - 6 8 K").last_seat == 1


def test_cards_may_be_named_in_any_order():
    game = playing_game("33349", "5", "6").apply(PlayCards(0, ("4S", "3D", "3S", "3H")))
    assert (game.last_play, game.hands[0]) == ("3334", ("9S",))


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Bid(2, 99), "not_your_turn"),
        (PlayCards(2, ("RJ", "3S")), "not_your_turn"),
        (Bid(1, 99), "wrong_phase"),
        (PlayCards(1, ("RJ", "3S")), "cards_not_held"),
        (PlayCards(1, ("KS", "KS")), "cards_not_held"),
        (PlayCards(1, ("nonsense",)), "cards_not_held"),
        (PlayCards(1, ("3S", "4S")), "not_a_combination"),
        (PlayCards(1, ()), "not_a_combination"),
        (PlayCards(1, ("3S",)), "does_not_beat"),
        (PlayCards(1, ("KS", "KH")), "does_not_beat"),
    ],
)
def test_a_move_is_refused_for_the_first_rule_that_it_breaks(move, code):
    assert refusal(after(playing_game("89", "34KK", "56"), "8"), move) == code


def test_cards_wait_for_the_bidding_to_end():
    assert refusal(after_bids(), Pass(1)) == "not_your_turn"
    assert refusal(after_bids(), Pass(0)) == "wrong_phase"
    assert refusal(after_bids(), PlayCards(0, ("nonsense",))) == "wrong_phase"


def test_a_leader_cannot_pass():
    assert refusal(after_bids(3), Pass(0)) == "must_lead"


def test_running_out_of_time_passes_or_leads_the_lowest_card():
    game = playing_game("44K", "56", "78")
    assert after_bids(1).timeout_move() == Bid(1, 0)
    assert game.timeout_move() == PlayCards(0, ("4S",))
    assert after(game, "K").timeout_move() == Pass(1)


def test_an_unfinished_game_has_no_result():
    with pytest.raises(ValueError, match="until it is finished"):
        after_bids(3).result()
