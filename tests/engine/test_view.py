import random
import re

import pytest
from msgspec import convert
from msgspec.json import decode, encode
from pydantic import TypeAdapter

from ddz_engine import MODES, Bid, Game, Pass, PlayCards, SeatView, seat_view
from tests.engine.games import CUT, bidding_game, play_out, random_move, replay, shuffled_deck

VIEW_JSON = TypeAdapter(SeatView)


def cards_in(view):
    return set(re.findall(r'"([2-9TJQKA][SHDC]|[BR]J)"', VIEW_JSON.dump_json(view).decode()))


def mode_from_json(_kind, fields):
    return convert(fields, MODES[fields["name"]])


def random_game(seed):
    rng = random.Random(seed)
    return play_out(bidding_game(seed=seed), lambda view: random_move(view, rng))


@pytest.mark.parametrize("amounts", [(), (1,), (1, 2), (0, 0, 0)])
def test_the_kitty_is_hidden_while_there_is_no_landlord(amounts):
    bids = [Bid(seat, amount) for seat, amount in enumerate(amounts)]
    game = replay(shuffled_deck(0), CUT, (1, 2, 3), bids)
    for seat in range(3):
        view = seat_view(game, bids, seat)
        assert (view.kitty, view.landlord, view.cards_left) == (None, None, (17, 17, 17))
        assert cards_in(view) == set(game.hands[seat])


@pytest.mark.parametrize("seed", range(5))
def test_a_seat_sees_its_hand_the_shown_kitty_and_played_cards_only(seed):
    states, moves = random_game(seed)
    for game in states:
        history = moves[: game.turn]
        public = {card for move in history if isinstance(move, PlayCards) for card in move.cards}
        public.update(() if game.landlord is None else game.kitty)
        for seat in range(3):
            assert cards_in(seat_view(game, history, seat)) == public | set(game.hands[seat])


def test_games_and_views_survive_json():
    states, moves = random_game(1)
    assert {type(move) for move in moves} == {Bid, PlayCards, Pass}
    for game in states:
        view = seat_view(game, moves[: game.turn], 0)
        stored = encode(game)
        assert decode(stored, type=Game, dec_hook=mode_from_json) == game
        assert VIEW_JSON.validate_json(VIEW_JSON.dump_json(view)) == view
        assert VIEW_JSON.validate_python(VIEW_JSON.dump_python(view, mode="json")) == view


@pytest.mark.parametrize("seat", [-1, 3, None])
def test_only_a_real_seat_has_a_view(seat):
    with pytest.raises(ValueError, match="a seat is"):
        seat_view(bidding_game(), [], seat)
