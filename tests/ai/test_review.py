from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from ddz_ai import choose_move
from ddz_ai.review import Judgement, accuracy, judge, views_before
from ddz_ai.shortfall import shortfalls
from ddz_ai.turn import legal_turns
from ddz_engine import Bid, Pass, PlayCards, classify, ranks_of, seat_view
from ddz_training.calibration import play
from tests.ai.deals import ending, random_ending
from tests.engine.games import bidding_game, move_of, play_out, random_move


def reviewed(hands, plays, to_move=0):
    """The judgements of plays such as "33 - 44", made in turn from an ending."""
    (game, history), views, moves = ending(*hands, to_move=to_move), [], []
    for ranks in plays.split():
        views.append(seat_view(game, history + moves, game.to_move))
        moves.append(move_of(game.to_move, game.hands[game.to_move], ranks))
        game = game.apply(moves[-1])
    return judge(views, moves)


@pytest.fixture(scope="module")
def played():
    """Seat 0 plays at random and the others as `strong`."""
    start, rng = bidding_game(seed=3), Random(0)
    games, moves = play_out(
        start, lambda view: choose_move(view, "strong") if view.seat else random_move(view, rng)
    )
    return games, moves, judge(views_before(start, moves), moves)


@pytest.mark.parametrize(
    ("others", "plays", "is_searched"),
    [
        (("3A", "456"), "T A - - 3", True),
        (("34567892", "33445566778899JQ"), "T 2 - - 3456789", False),
    ],
)
def test_a_landlord_who_could_go_out_but_plays_one_ten_and_loses_has_blundered(
    others, plays, is_searched
):
    first = reviewed(("TTTTKK", *others), plays)[0]
    assert (first.mark, first.win_chance, ranks_of(first.best.cards)) == ("blunder", 1, "TTTTKK")
    assert (first.loss > 0, first.was_searched) == (True, is_searched)


def test_a_peasant_who_splits_the_last_pair_against_one_card_loses_what_that_risked():
    hands = "A", "KK", "3456"
    lost, unfinished = reviewed(hands, "K - A", 1)[0], reviewed(hands, "K", 1)[0]
    # The landlord holds the ace in one layout of five.
    assert (lost.loss, lost.mark) == (pytest.approx(0.2), "blunder")
    assert ranks_of(lost.best.cards) == "KK"
    assert unfinished.loss == lost.loss


@pytest.mark.parametrize(
    ("partner", "mark"), [("345678A", "mistake"), ("3344556677A", "inaccuracy")]
)
def test_a_risk_that_was_got_away_with_is_marked_by_its_size(partner, mark):
    first = reviewed(("9", "KK", partner), "K - - K", 1)[0]
    assert first.mark == mark
    assert 0 < first.loss <= 1 / (len(partner) + 1) + 1e-9


def test_a_slower_way_to_a_certain_win_loses_nothing():
    first, *_ = reviewed(("22", "345", "678"), "2 - - 2")
    assert (first.win_chance, first.loss, first.mark) == (1, 0, None)


def test_the_blunder_is_the_move_that_gave_up_the_win_and_not_a_safe_one_before_it():
    judgements = reviewed(("3R22", "4", "5"), "22 - - 3 4")
    assert [one.mark for one in judgements] == [None, None, None, "blunder", None]


def test_declining_to_go_out_is_a_blunder_even_where_only_the_partner_could_spoil_it():
    assert reviewed(("4", "22", "335555"), "2 5555 - - 3 4", 1)[0].mark == "blunder"


def test_in_a_lost_game_no_decline_to_go_out_is_excused_unless_the_win_stayed_certain():
    declined = 0
    for seed in range(150):
        (start, history), rng = random_ending(seed, most_cards=4), Random(seed)
        games, moves = play_out(start, lambda view, rng=rng: random_move(view, rng))
        views = [seat_view(g, history + moves[:n], g.to_move) for n, g in enumerate(games[:-1])]
        scores = games[-1].result().scores
        suspects = [
            n
            for n, view in enumerate(views)
            if scores[view.seat] < 0
            and any(turn and len(turn.ranks) == len(view.hand) for turn in legal_turns(view))
        ]
        judgements = judge(views, moves) if suspects else []
        for n in suspects:
            declined += 1
            stayed_certain = judgements[n].loss == 0 and judgements[n + 3 : n + 4]
            assert judgements[n].mark == "blunder" or stayed_certain[0].win_chance == 1
    assert declined > 10


def test_a_hopeless_hand_played_at_random_gets_no_accuracy():
    judgements = reviewed(("345679JK", "2222A", "BR8"), "K A - - 2222")
    assert judgements[0].win_chance == 0
    hopeless = [Judgement(0, Pass(0), 0.02, 0.001, None, True)] * 12
    assert accuracy([*judgements, *hopeless], 0) is None


def test_accuracy_counts_only_moves_that_mattered_and_needs_three():
    def moves(count, win_chance, loss=0, mark=None):
        return [Judgement(0, Pass(0), win_chance, loss, mark, True)] * count

    assert accuracy(moves(2, 0.5) + moves(9, 0.99), 0) is None
    assert accuracy(moves(3, 0.5), 0) == 1
    sloppy = moves(3, 0.5, 0.025)
    assert accuracy(sloppy, 0) == accuracy(sloppy + moves(9, 0.01) + moves(9, 1), 0)
    assert accuracy(sloppy, 0) == pytest.approx(0.5)
    assert accuracy(moves(9, 0.6) + moves(1, 1, 0.9, "blunder"), 0) < 0.5


@pytest.mark.long
def test_random_play_scores_below_easy_and_easy_below_strong_whether_they_win_or_lose():
    chance, ranked, scores = Random(0), ["random", "easy", "strong"], {}
    for _ in range(90):
        players = chance.choices(ranked, k=3)
        views, moves, end = play(players, chance)
        judgements = judge(views, moves)
        for seat, player in enumerate(players):
            if (score := accuracy(judgements, seat)) is not None:
                scores.setdefault((player, end.result().scores[seat] > 0), []).append(score)
    for has_won in (True, False):
        at_random, easy, strong = (fmean(scores[player, has_won]) for player in ranked)
        assert at_random + 0.2 < easy < strong - 0.08


def test_only_a_move_other_than_the_best_loses_and_never_more_than_the_chance(played):
    _, moves, judgements = played
    for move, judgement in zip(moves, judgements, strict=True):
        assert 0 <= judgement.loss <= judgement.win_chance <= 1
        assert (judgement.loss > 0) <= (move != judgement.best)
    assert {judgement.seat for judgement in judgements if judgement.mark} == {0}


def test_a_move_is_judged_the_same_whatever_its_player_could_not_see(played):
    games, moves, judgements = played
    turn = next(turn for turn, judgement in enumerate(judgements) if judgement.mark)
    mine, second, third = games[turn].hands
    swapped = games[turn]._replace(hands=(mine, third[:5] + second[5:], second[:5] + third[5:]))
    real, other = (seat_view(game, moves[:turn], 0) for game in (games[turn], swapped))
    assert judge([real], [moves[turn]]) == judge([other], [moves[turn]])


def test_other_suits_lose_nothing_and_a_bad_kicker_does():
    game, history = ending("3334779TJQK22R", "44556688TJQKA2B", "5566778899TJQKAA")
    view = seat_view(game, history, 0)
    low, high = shortfalls([(view, classify("3334")), (view, classify("333R"))])
    assert high > low + 5

    opening = seat_view(bidding_game().apply(Bid(0, 3)), [], 0)
    following = replace(opening, hand=("4S", "2S", "2H"), last_play="A", last_seat=2)
    assert choose_move(following, "strong") == PlayCards(0, ("2S",))
    [same] = judge([following], [PlayCards(0, ("2H",))])
    assert (same.best, same.loss) == (PlayCards(0, ("2H",)), 0)


def test_a_game_that_nobody_bid_for_has_chances_and_no_accuracy():
    moves = [Bid(seat, 0) for seat in range(3)]
    judgements = judge(views_before(bidding_game(), moves), moves)
    assert [(0 < one.win_chance < 1, one.loss) for one in judgements] == [(True, 0)] * 3
    assert accuracy(judgements, 0) is None
    assert judge([], []) == []
