import random
from collections import Counter
from dataclasses import replace

import pytest

from ddz_ai import choose_move
from ddz_ai.candidates import leads
from ddz_ai.packed import pack, unpack
from ddz_ai.playout import Playout
from ddz_engine import Bid, Pass, PlayCards, ranks_of, seat_view
from tests.engine.games import after, bidding_game, play_out, playing_game, random_move


@pytest.fixture(params=["fast", "strong"])
def choice(request):
    def choose(hands, plays=""):
        """The bot's move after these plays, as ranks or "-". Seat 0 is the landlord."""
        game = after(playing_game(*hands.split()), plays)
        view = replace(seat_view(game, [], game.to_move), kitty=())
        move = choose_move(view, request.param)
        game.apply(move)
        return "-" if isinstance(move, Pass) else ranks_of(move.cards)

    return choose


def final_state(game, bot_seats, seed):
    rng = random.Random(seed)
    states, _ = play_out(
        game, lambda view: choose_move(view) if view.seat in bot_seats else random_move(view, rng)
    )
    return states[-1]


@pytest.mark.parametrize("bot_seats", [{0, 1, 2}, {0, 1}, {2}])
@pytest.mark.parametrize("room_bids", [(10, 20), (1, 2, 3)])
def test_the_bot_never_makes_an_illegal_move(bot_seats, room_bids):
    for number in range(340):
        seed = f"{bot_seats} {room_bids} {number}"
        assert final_state(bidding_game(room_bids, seed), bot_seats, seed).phase == "finished"


@pytest.mark.parametrize(("side", "bot_seats"), [("landlord", {0}), ("peasants", {1, 2})])
def test_the_bot_beats_random_play(side, bot_seats):
    games = [bidding_game(seed=seed).apply(Bid(0, 3)) for seed in range(150)]
    results = [final_state(game, bot_seats, seed).result() for seed, game in enumerate(games)]
    assert sum(result.winner == side for result in results) > 0.85 * len(games)


@pytest.mark.parametrize(
    ("hands", "plays", "expected"),
    [
        pytest.param("33344 56 78", "", "33344", id="leading"),
        pytest.param("355 K 78", "3", "K", id="over an opponent"),
        pytest.param("355 46 2", "3 4", "2", id="over its partner"),
    ],
)
def test_the_bot_goes_out_when_it_can(choice, hands, plays, expected):
    assert choice(hands, plays) == expected


@pytest.mark.parametrize("hand", ["34447777", "38BR", "37777"])
@pytest.mark.parametrize("landlord", ["55K", "55689TK"])
def test_the_bot_does_not_bomb_its_partner(choice, landlord, hand):
    assert choice(f"{landlord} 9AA {hand}", "55 AA") == "-"


def test_the_bot_does_not_spend_a_high_card_on_its_partner(choice):
    assert choice("35689J 47TQK 3442", "3 Q") == "-"


def test_the_bot_bombs_an_opponent_who_is_nearly_out(choice):
    assert choice("322 3457777 68", "22") == "7777"


def test_the_bot_keeps_a_bomb_while_its_hand_is_far_from_out(choice):
    assert choice("3445689TJJQKKA22 33457777899JQK 45566889TTQKAA", "22") == "-"


def test_the_bot_feeds_a_partner_who_holds_one_card(choice):
    assert choice("356 44992 K", "3 2 - -") == "4"


def test_the_bot_keeps_low_singles_from_an_opponent_who_holds_one_card(choice):
    assert choice("3599 K 678") == "99"
    assert choice("35Q K 678") == "Q"


def test_the_bot_blocks_a_landlord_who_holds_one_card(choice):
    assert choice("3K 478 59A", "3 4") == "A"


def test_the_bot_answers_without_breaking_up_its_hand(choice):
    assert choice("39TJQ2 45678K 39T", "3") == "K"


def test_the_bot_takes_a_low_kicker_and_keeps_its_bomb_and_jokers(choice):
    assert choice("33349TJQ2 55557888KBR 39T", "3334") == "7888"


def test_the_bot_leads_its_sure_winner_before_its_last_play(choice):
    assert choice("3R 456 789") == "R"


def late_turns(seed):
    """Each game and history from the point at which `strong` starts to search."""
    start = bidding_game(seed=seed)
    states, moves = play_out(
        start, lambda view: Bid(view.seat, 3) if view.phase == "bidding" else choose_move(view)
    )
    games = [start, *states][-len(moves) - 1 :]
    return [(game, moves[:turn]) for turn, game in enumerate(games[:-1]) if turn > 8]


@pytest.mark.parametrize("level", ["fast", "strong"])
def test_the_same_seed_and_view_give_the_same_legal_move_whatever_is_hidden(level):
    for seed in range(4):
        for game, history in late_turns(seed):
            seat = game.to_move
            others = [other for other in range(3) if other != seat]
            hidden = [card for other in others for card in game.hands[other]]
            random.Random(seed).shuffle(hidden)
            hands, cut = list(game.hands), len(game.hands[others[0]])
            hands[others[0]], hands[others[1]] = tuple(hidden[:cut]), tuple(hidden[cut:])
            move = choose_move(seat_view(game, history, seat), level, seed)
            game.apply(move)
            redealt = game._replace(hands=tuple(hands))
            assert choose_move(seat_view(redealt, history, seat), level, seed) == move


def test_the_deals_that_strong_imagines_fit_all_that_is_public(monkeypatch):
    imagined = []
    monkeypatch.setattr(Playout, "value_of", lambda game, _choice: imagined.append(game) or 0)
    checked = 0
    for game, history in late_turns(0) + late_turns(1):
        imagined.clear()
        choose_move(seat_view(game, history, game.to_move), "strong")
        played = [card for move in history if isinstance(move, PlayCards) for card in move.cards]
        kitty = Counter(ranks_of(set(game.kitty).difference(played)))
        for deal in imagined[:10]:
            hands = [unpack(deal.hands[(seat - game.landlord) % 3]) for seat in range(3)]
            assert list(map(len, hands)) == list(map(len, game.hands))
            assert hands[game.to_move] == ranks_of(game.hands[game.to_move])
            assert Counter("".join(hands)) == Counter(ranks_of(sum(game.hands, ())))
            assert kitty <= Counter(hands[game.landlord])
            checked += bool(kitty)
    assert checked


@pytest.mark.parametrize("hand", ["3334444BR", "33355556R", "3336666889TB"])
def test_the_bot_leads_no_joker_and_no_part_of_a_bomb_as_a_kicker(hand):
    plays = [unpack(play.cards) for play in leads(pack(hand), len(hand))]
    kickers = [play.replace("333", "") for play in plays if play.startswith("333")]
    assert kickers
    assert not [ranks for ranks in kickers if set(ranks) & {"B", "R", hand[3]}]


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="level"):
        choose_move(seat_view(bidding_game(), [], 0), "best")


def test_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="game is over"):
        choose_move(seat_view(after(playing_game("3", "4", "5"), "3"), [], 1))
