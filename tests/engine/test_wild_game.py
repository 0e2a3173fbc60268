"""The mode "wild" and the open hand, held to the words of docs/rules.md."""

import random

import pytest

from ddz_engine import (
    Bid,
    Double,
    Game,
    IllegalMove,
    Pass,
    PlayCards,
    mode_named,
    pick_cards,
    public_view,
    seat_view,
)
from ddz_protocol.moves import move_of, past_move, read_move, write_move
from tests.engine.games import CUT, play_out, playing_game, random_move, shuffled_deck
from tests.engine.test_view import cards_in

CALL = Bid(0, 10), Bid(1, 0), Bid(2, 0)


def dealt(name="wild", wild="7", cap=None, open_hand=True, seed=0):
    return Game.start(shuffled_deck(seed), CUT, mode_named(name, [10], cap, open_hand), wild)


def made(game, *moves):
    for move in moves:
        game = game.apply(move)
    return game


def holding(*hands):
    """Seat 0 leads as landlord, and sevens are wild."""
    return playing_game(*hands)._replace(mode=dealt().mode)


def after(game, plays):
    """Plays such as "7999=9999 -", whose ranks are written low to high."""
    for play in plays.split():
        seat, (held, _, meant) = game.to_move, play.partition("=")
        cards = () if play == "-" else pick_cards(game.hands[seat], held)
        game = game.apply(PlayCards(seat, cards, meant or None) if cards else Pass(seat))
    return game


def test_nothing_that_a_seat_or_a_watcher_sees_depends_on_the_rank_until_there_is_a_landlord():
    for bids in (), CALL[:1], CALL[:2], (Bid(0, 0), Bid(1, 0), Bid(2, 0)):
        one, other = (made(dealt(wild=wild), *bids) for wild in "7K")
        assert public_view(one, bids) == public_view(other, bids)
        assert all(seat_view(one, bids, s) == seat_view(other, bids, s) for s in range(3))
        assert one.wild is None
    game = made(dealt(), *CALL)
    assert (game.phase, public_view(game, CALL).wild) == ("doubling", "7")
    assert made(dealt("rob"), *CALL).wild is None


@pytest.mark.parametrize(
    "play",
    ["7=8", "77=88", "7B=BB", "7B=RB", "79=77", "79", "79=9", "79=999", "79=9?", "79999=99999"],
)
def test_a_card_stands_only_for_what_the_rules_allow(play):
    with pytest.raises(IllegalMove, match="not a combination"):
        after(holding("779999B", "3", "4"), play)


def test_in_other_modes_a_card_may_only_be_itself():
    game = playing_game("779", "3", "4")
    assert after(game, "77=77").last_play == "77"
    with pytest.raises(IllegalMove, match="not a combination"):
        after(game, "79=99")


@pytest.mark.parametrize(
    ("hands", "weaker", "stronger"),
    [
        (("75558", "7KKK8"), "5557=5555", "7KKK=KKKK"),
        (("7KKK8", "33338"), "7KKK=KKKK", "3333"),
        (("22228", "77778"), "2222", "7777"),
        (("77778", "BR8"), "7777", "BR"),
        (("2228", "73338"), "222", "3337=3333"),
    ],
)
def test_bombs_rise_from_soft_through_hard_and_pure_to_the_rocket(hands, weaker, stronger):
    assert after(holding(*hands, "4"), f"{weaker} {stronger}").last_seat == 1
    with pytest.raises(IllegalMove, match="do not beat"):
        after(holding(*hands[::-1], "4"), f"{stronger} {weaker}")


@pytest.mark.parametrize(
    ("hand", "plays", "multiplier"),
    [
        ("7999", "7999=9999", 2),
        ("7999", "7999", 1),
        ("9999", "9999", 4),
        ("7777", "7777", 4),
        ("BR", "BR", 4),
        ("7999BR", "7999=9999 - - BR", 8),
        ("77779999BR", "7777 - - 9999 - - BR", 16),
    ],
)
def test_a_soft_bomb_and_a_spring_count_once_and_the_others_twice(hand, plays, multiplier):
    game = after(holding(hand, "3", "4"), plays)
    assert (game.multiplier, game.result().multiplier) == (multiplier, min(2 * multiplier, 16))


@pytest.mark.parametrize("name", ["rob", "wild"])
@pytest.mark.parametrize(
    ("doubles", "cap", "paid"),
    [(False, 64, (80, 40)), (True, 64, (160, 80)), (True, 10, (100, 80))],
)
def test_an_open_hand_doubles_what_both_peasants_pay_within_the_cap(name, doubles, cap, paid):
    words = Double(1, True), Double(2, False), Double(0, doubles, open=True)
    game = made(dealt(name, cap=cap), *CALL, *words)
    game = after(game._replace(hands=(("3S",), ("4S",), ("5S",))), "3")  # A spring.
    assert game.result().scores == (sum(paid), -paid[0], -paid[1])


def test_only_the_landlord_may_open_and_only_where_the_room_allows_it():
    with pytest.raises(IllegalMove, match="only the landlord"):
        made(dealt(), *CALL, Double(1, True, open=True))
    words = Double(1, False), Double(2, False), Double(0, False, open=True)
    with pytest.raises(IllegalMove, match="where the room allows"):
        made(dealt(open_hand=False), *CALL, *words)


def test_random_games_show_the_landlords_cards_once_they_are_open_and_no_others():
    opened = 0
    for seed in range(12):
        rng = random.Random(seed)
        states, moves = play_out(dealt(seed=seed), lambda view, rng=rng: random_move(view, rng))
        assert moves == [read_move(write_move(move)) for move in moves]
        assert moves == [move_of(past_move(move)) for move in moves]
        for game in states:
            history = moves[: game.turn]
            public = {card for move in history for card in getattr(move, "cards", ())}
            public.update(() if game.landlord is None else game.kitty)
            if any(isinstance(move, Double) and move.open for move in history):
                public.update(game.hands[game.landlord])
                opened += 1
            assert cards_in(public_view(game, history)) == public
            for seat in range(3):
                assert cards_in(seat_view(game, history, seat)) == public | set(game.hands[seat])
    assert opened
