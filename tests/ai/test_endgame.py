"""The search and the proofs, held to the engine's rules by trying every move."""

from functools import cache
from math import comb
from random import Random

import pytest

from ddz_ai.endgame.hidden import Hidden
from ddz_ai.endgame.proof import Proof
from ddz_ai.endgame.search import Search, is_near_the_end
from ddz_ai.endgame.solver import OutOfNodes
from ddz_ai.turn import Turn, legal_turns, turn_in
from ddz_arena.searching import searching_move
from ddz_engine import classify, pick_cards, seat_view
from tests.ai.deals import ending, random_ending
from tests.engine.games import random_move


@cache
def landlord_wins(game):
    if game.to_move is None:
        return game.result().winner == "landlord"
    view = seat_view(game, [], game.to_move)
    later = (game.apply(Turn(view, [turn]).move()) for turn in legal_turns(view))
    outcomes = (landlord_wins(one._replace(turn=0, plays_made=(0, 0, 0))) for one in later)
    return any(outcomes) if game.to_move == game.landlord else all(outcomes)


def positions(count, most_cards):
    """Small endings, at a lead and after each of a few moves."""
    for seed in range(count):
        (game, history), rng = random_ending(seed, most_cards), Random(seed)
        for _ in range(3):
            if game.to_move is not None:
                yield game, (view := seat_view(game, history, game.to_move))
                history = [*history, random_move(view, rng)]
                game = game.apply(history[-1])


def test_a_turns_chance_is_the_share_of_layouts_in_which_the_engine_finds_it_winning():
    chances = set()
    for game, view in positions(25, most_cards=3):
        hidden = Hidden.from_view(view)
        for turn in legal_turns(view):
            won = 0
            for layout, ways in hidden.layouts():
                hands, loose = list(game.hands), set(hidden.loose)
                for seat, ranks in zip(hidden.seats, layout, strict=True):
                    hands[seat] = pick_cards(loose, ranks)
                    loose -= set(hands[seat])
                after = game._replace(hands=tuple(hands)).apply(Turn(view, [turn]).move())
                won += ways * (landlord_wins(after) == (view.seat == view.landlord))
            chance = won / comb(len(hidden.loose), hidden.sizes[0])
            assert Search(view).chance(turn) == pytest.approx(chance)
            assert Search(view).always_wins(turn) == (chance == 1)
            chances.add(chance)
    assert len(chances) > 5


def test_whatever_is_proved_wins_in_every_layout():
    proved = 0
    for _, view in positions(150, most_cards=5):
        for turn in filter(Proof(view).wins, legal_turns(view)):
            assert Search(view, nodes=100_000).chance(turn) == 1, (view, turn)
            proved += len(turn.ranks) < len(view.hand)
    assert proved > 50


@pytest.mark.parametrize(
    ("hands", "lead", "is_proved"),
    [
        (("3BR", "44556677889TJQKA2", "3344556677889TJQK"), "BR", True),
        (("34R", "456789TJQKA2B", "56789TJQKA2"), "3", True),
        (("34R", "5", "56789TJQKA2"), "3", False),
        (("34R", "5555", "6789TJQKA2"), "3", False),
        (("3344", "5", "6"), "33", True),
    ],
)
def test_a_proof_allows_for_bombs_and_for_a_hand_that_may_go_out(hands, lead, is_proved):
    game, history = ending(*hands)
    assert Proof(seat_view(game, history, 0)).wins(classify(lead)) == is_proved


def test_a_peasant_knows_that_the_landlord_holds_what_is_left_of_the_kitty():
    game, history = ending("4", "KK", "3A2", to_move=1)
    game = game._replace(kitty=game.hands[0])
    view = seat_view(game, history, 1)
    assert list(Hidden.from_view(view).layouts()) == [(("3A2", "4"), 1)]
    assert Proof(view).wins(classify("K"))


def test_deals_fit_the_view_and_differ(turns):
    for game, view in turns[::9]:
        if view.phase == "playing":
            hidden = Hidden.from_view(view)
            real = [game.hands[seat] for seat in hidden.seats]
            deals = list(hidden.deals(4))
            for hands in deals:
                assert sorted(sum(hands, ())) == sorted(sum(real, ()))
                assert list(map(len, hands)) == list(map(len, real))
                for hand, real_hand in zip(hands, real, strict=True):
                    assert set(game.kitty) & set(real_hand) <= set(hand)
            assert min(hidden.sizes) < 8 or deals[0] != deals[1]


def test_the_search_stops_at_its_nodes_whatever_it_has_searched_before():
    game, history = ending("3579JK2", "468TQAB", "34568TQ")
    view = seat_view(game, history, 0)
    for _ in range(2):
        search = Search(view, nodes=50)
        with pytest.raises(OutOfNodes):
            search.chance(classify("3"))
        assert search.solver.nodes_spent == 50


def test_a_view_whose_cards_do_not_add_up_is_not_searched():
    game, history = ending("34", "5", "6")
    assert is_near_the_end(seat_view(game, history, 0))
    assert not is_near_the_end(seat_view(game, [], 0))


def test_the_searching_player_moves_legally_and_takes_a_proved_win():
    for game, view in positions(15, most_cards=5):
        move = searching_move(view)
        game.apply(move)
        if any(map(Proof(view).wins, legal_turns(view))) and view.seat == view.landlord:
            assert Proof(view).wins(turn_in(move))
