"""The bot and its reviews, with wild cards and against an open hand."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random
from typing import get_args

import pytest

from ddz_ai import Level, choose_move
from ddz_ai.bidding import chance_before_play, network_chance
from ddz_ai.endgame.hidden import Hidden
from ddz_ai.endgame.proof import Proof
from ddz_ai.endgame.search import Search
from ddz_ai.network import WEIGHTS
from ddz_ai.review import judge, judge_what_is_certain, views_before
from ddz_ai.strategy import Question, choose_moves
from ddz_ai.turn import legal_turns, move_for
from ddz_arena.match import Match, play_deck
from ddz_arena.own_rank import own_rank_move
from ddz_engine import (
    DECK,
    WILD_RANKS,
    Bid,
    Double,
    Game,
    IllegalMove,
    Pass,
    PlayCards,
    classify_wild,
    mode_named,
    pick_cards,
    ranks_of,
    seat_view,
)
from ddz_training.wild_chances import fit, gather
from tests.ai.deals import clumped_game, ending
from tests.engine.games import CUT, play_out, random_move, shuffled_deck

LEVELS = get_args(Level)


def mode_with(wild, is_open=False):
    mode = mode_named("wild" if wild else "rob", [10], open_hand=True).with_wild(wild)
    return replace(mode, is_open=is_open)


def views_and_plays(hands, plays, wild="7", is_open=False, to_move=0):
    """The view before each of plays such as "37=33 -", and the view after them if there is one."""
    game, history = ending(*hands.split(), to_move=to_move)
    game, views, moves = game._replace(mode=mode_with(wild, is_open)), [], []
    for play in plays.split():
        views.append(view := seat_view(game, history + moves, game.to_move))
        held, _, meant = play.partition("=")
        cards = () if held == "-" else pick_cards(view.hand, held)
        moves.append(PlayCards(view.seat, cards, meant or held) if cards else Pass(view.seat))
        game = game.apply(moves[-1])
    if game.to_move is not None:
        views.append(seat_view(game, history + moves, game.to_move))
    return views, moves


def plays_of_every_level(*position, **terms):
    view = views_and_plays(*position, **terms)[0][-1]
    moves = choose_moves([Question(view, level, seed) for level in LEVELS for seed in range(5)])
    return {"".join(sorted(getattr(move, "ranks", "-"))) for move in moves}


@pytest.mark.parametrize("seed", range(6))
def test_a_move_is_legal_and_the_same_alone_as_in_a_batch(seed):
    rng, level = Random(seed), LEVELS[seed % 3]
    dealt = clumped_game(seed) if seed % 2 else Game.start(shuffled_deck(seed), CUT, [10])
    hand = ranks_of(dealt.hands[0]).rstrip("BR")
    start = dealt._replace(mode=mode_with(max(hand, key=hand.count)))

    def choose(view):
        if view.phase == "bidding":
            return Bid(view.seat, 10 * (not view.stake))
        return choose_move(view) if rng.random() < 0.6 else random_move(view, rng)

    games, moves = play_out(start, choose)
    views = [seat_view(game, moves[: game.turn], game.to_move) for game in games[:-1]]
    batch = choose_moves([Question(view, level, 7) for view in views])
    for game, view, move in zip(games, views, batch, strict=False):
        game.apply(move)
        assert choose_move(view, level, 7) == move


@pytest.mark.parametrize(
    ("hands", "plays", "expected"),
    [
        pytest.param("7999 34 56", "", "9999", id="as a bomb, not as a trio and a kicker"),
        pytest.param("34567 9T JQ", "", "34567", id="with a chain"),
        pytest.param("355 7K 46", "55", "KK", id="with a pair"),
        pytest.param("37KKK 4444 56", "7KKK=KKKK", "4444", id="over a higher soft bomb"),
    ],
)
def test_every_level_goes_out_when_it_can(hands, plays, expected):
    assert plays_of_every_level(hands, plays) == {expected}


def test_no_level_answers_a_pure_bomb_with_a_higher_hard_one():
    assert plays_of_every_level("37777 2222 56", "7777") == {"-"}


def test_it_mends_a_chain_with_a_wild_card():
    assert plays_of_every_level("34568TJK 5699JQAA 468TQA22", "", wild="K") <= {"345678", "34567"}


def test_it_beats_itself_playing_wild_cards_as_their_own_rank():
    decks = [play_deck(Match(("strong", "own-rank"), wild=True), n).chips for n in range(12)]
    assert sum(chips > 0 for pair in decks for chips in pair) >= 15


def test_own_rank_would_sooner_pass_than_use_a_wild_card():
    assert own_rank_move(views_and_plays("355 7K 46", "55")[0][-1]) == Pass(1)


@pytest.mark.parametrize(
    ("wild", "hands", "losing"),
    [
        (None, "A 3456688TTQQ 33455799JJKK", {*"3456789TJQK"}),
        (None, "KK 3344566889T 557799TJJQQA", {"33", "44", "66", "88"}),
        ("7", "7K 3344566889T 55699TTJJQQA", {"33", "44", "66", "88"}),
    ],
)
@pytest.mark.parametrize("seat", [1, 2])
def test_a_peasant_does_not_lead_into_an_open_hand_that_would_go_out(wild, hands, losing, seat):
    landlord, own, partner = hands.split()
    hands = f"{landlord} {own} {partner}" if seat == 1 else f"{landlord} {partner} {own}"
    leads = plays_of_every_level(hands, "", wild=wild, is_open=True, to_move=seat)
    assert leads
    assert not leads & losing


def test_a_peasant_keeps_an_open_hand_from_going_out_on_a_partners_play():
    hands = "K 34455668899TT 36699TTJJQQA2"
    assert plays_of_every_level(hands, "3", wild=None, is_open=True, to_move=1) <= {"A", "2"}


def test_beside_an_open_hand_a_peasant_feeds_a_partner_who_will_go_out_first():
    assert plays_of_every_level("AA 3KK 4", "", wild=None, is_open=True, to_move=1) == {"3"}


def doubling_view(ranks, seat=0):
    """Seat 0 is landlord, and sevens are wild."""
    words = [Bid(0, 10), Bid(1, 0), Bid(2, 0), Double(1, False), Double(2, False)]
    game, made = Game.start(shuffled_deck(0), CUT, mode_with("7"), "7"), words[: 3 + (seat - 1) % 3]
    for word in made:
        game = game.apply(word)
    hand = pick_cards(DECK, ranks)
    return replace(seat_view(game, made, seat), hand=hand, kitty=() if seat else hand[:3])


def test_wild_cards_make_a_hand_worth_a_double_and_only_the_best_is_opened():
    good = doubling_view("355777889TJQKKAA222R")
    assert choose_move(good).on
    assert choose_move(replace(good, wild="6")) == Double(0, False)
    best = doubling_view("77789TJQKKKAAA2222BR")
    assert choose_move(best) == Double(0, True, open=True)
    assert choose_move(replace(best, open_hand=False)) == Double(0, True)


def test_a_strong_hand_counts_for_less_before_the_wild_rank_is_known():
    view = seat_view(Game.start(shuffled_deck(0), CUT, mode_with("7"), "7"), [], 0)
    view = replace(view, hand=pick_cards(DECK, "3456789TJQKKAA22R"))
    assert 0.5 < chance_before_play(view) < network_chance(view, WEIGHTS)


def test_the_fit_finds_a_known_correction_and_games_give_it_a_sample_for_each_word():
    rng = Random(0)
    samples = [(chance := rng.random(), n % 3, rng.random() < chance) for n in range(5000)]
    assert fit(samples) == pytest.approx((0, 1, 0), abs=0.12)
    gathered = {stage: len(samples) for stage, samples in gather(games=2, seed=0).items()}
    assert gathered == {"bidding": 2, "landlord": 2, "peasant": 4}


@cache
def every_move(seat, hand, wild):
    moves = []
    for size in range(1, len(hand) + 1):
        for cards in combinations(hand, size):
            held = ranks_of(cards)
            for meant in product(*[WILD_RANKS if rank == wild else rank for rank in held]):
                if classify_wild(held, "".join(meant), wild):
                    moves.append(PlayCards(seat, cards, "".join(meant)))
    return moves


@cache
def landlord_wins(game):
    """By trying every choice of cards, with every substitution."""
    if game.to_move is None:
        return game.result().winner == "landlord"
    later = []
    for move in [
        *every_move(game.to_move, game.hands[game.to_move], game.wild),
        Pass(game.to_move),
    ]:
        with suppress(IllegalMove):
            later.append(game.apply(move)._replace(turn=0, plays_made=(0, 0, 0)))
    return (any if game.to_move == game.landlord else all)(map(landlord_wins, later))


def small_endings(count, most_cards):
    for seed in range(count):
        rng = Random(seed)
        cards = rng.sample([*DECK[:4], *DECK[-14:]], 3 * most_cards)
        hands = [ranks_of(cards[seat::3][: rng.randint(2, most_cards)]) for seat in range(3)]
        game, history = ending(*hands, to_move=rng.randrange(3))
        game = game._replace(mode=mode_with(rng.choice("3A"), is_open=seed % 2 == 0))
        for _ in range(2):
            if game.to_move is not None:
                yield game, (view := seat_view(game, history, game.to_move))
                history = [*history, random_move(view, rng)]
                game = game.apply(history[-1])


def test_a_turn_always_wins_just_where_the_engine_finds_it_winning_in_every_layout():
    answers = []
    for game, view in small_endings(25, most_cards=4):
        hidden = Hidden.from_view(view)
        for turn in legal_turns(view):
            wins = []
            for layout, _ in hidden.layouts():
                hands, loose = list(game.hands), {*hidden.loose, *sum(hidden.placed, ())}
                for seat, ranks in zip(hidden.seats, layout, strict=True):
                    hands[seat] = pick_cards(loose, ranks)
                    loose -= set(hands[seat])
                after = game._replace(hands=tuple(hands)).apply(move_for(view, turn))
                wins.append(landlord_wins(after) == (view.seat == view.landlord))
            answers.append(Search(view, nodes=100_000).always_wins(turn))
            assert answers[-1] == all(wins), (view, turn)
    assert 0 < sum(answers) < len(answers)


def test_whatever_is_proved_wins_in_every_layout():
    proved = 0
    for _, view in small_endings(80, most_cards=5):
        for turn in filter(Proof(view).wins, legal_turns(view)):
            assert Search(view, nodes=100_000).chance(turn) == 1, (view, turn)
            proved += len(turn.ranks) < len(view.hand)
    assert proved > 20


def marks_in(hands, plays):
    views, moves = views_and_plays(hands, plays)
    verdicts = judge_what_is_certain(views[: len(moves)], moves)
    return {number: (mark, best.ranks) for number, (best, mark) in enumerate(verdicts) if mark}


def test_a_review_marks_a_proved_win_that_was_given_up_and_lost():
    assert marks_in("37 A 45", "3 A") == {0: ("blunder", "33")}


@pytest.mark.parametrize(
    ("hands", "plays"),
    [
        pytest.param("72 A 45", "2 - - 7", id="the game was won all the same"),
        pytest.param("34 A 55", "3 A", id="there was no win"),
        pytest.param("37 A 45", "3", id="the game was called off"),
    ],
)
def test_a_review_marks_nothing_else(hands, plays):
    assert marks_in(hands, plays) == {}


@pytest.mark.parametrize("is_open", [False, True])
def test_a_rob_game_is_reviewed_at_a_cap_that_only_an_open_hand_allows(is_open):
    rng = Random(0)
    start = Game.start(shuffled_deck(0), CUT, mode_named("rob", [10], 1024, open_hand=True))

    def choose(view):
        if view.phase == "bidding":
            return Bid(view.seat, 10 * (not view.stake))
        if view.phase == "doubling":
            return Double(view.seat, False, is_open and view.seat == view.landlord)
        return random_move(view, rng)

    _, moves = play_out(start, choose)
    judgements = judge(views_before(start, moves), moves)
    assert any(one.loss and not one.was_searched for one in judgements)
