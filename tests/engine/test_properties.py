import random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ddz_engine import (
    DECK,
    Game,
    PlayCards,
    hints,
    legal_plays,
    mode_named,
    ranks_of,
    sort_cards,
)
from tests.engine.games import play_out, random_move, replay, shuffled_deck

repeatable = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
seeds = st.integers(0, 2**32)
amounts = st.integers(1, 1000)
modes = st.one_of(
    st.builds(
        mode_named, st.just("classic"), st.lists(amounts, min_size=1, max_size=4, unique=True)
    ),
    st.builds(mode_named, st.just("rob"), st.tuples(amounts), st.integers(1, 512)),
)
starts = st.tuples(seeds.map(shuffled_deck), st.sampled_from(DECK), modes)
hands = st.lists(st.sampled_from(DECK), min_size=1, max_size=20, unique=True).map(ranks_of)

# Four bids and three doubles, then at worst 52 plays of one card, each followed by two passes.
MOST_MOVES = 4 + 3 + 52 * 3


def played_at_random(start, seed):
    rng = random.Random(seed)

    def choose(view):
        assert len(view.history) < MOST_MOVES
        return random_move(view, rng)

    return play_out(Game.start(*start), choose)


@repeatable
@given(starts, seeds)
def test_all_54_cards_are_always_accounted_for(start, seed):
    states, moves = played_at_random(start, seed)
    for game in states:
        played = [move.cards for move in moves[: game.turn] if isinstance(move, PlayCards)]
        piles = [*game.hands, *played, game.kitty if game.landlord is None else ()]
        assert sort_cards(card for pile in piles for card in pile) == DECK


@repeatable
@given(starts, seeds)
def test_every_game_ends_with_scores_that_sum_to_zero_and_that_all_can_pay(start, seed):
    states, _ = played_at_random(start, seed)
    scores = states[-1].result().scores
    assert sum(scores) == 0
    assert -min(scores) <= start[2].min_balance


@repeatable
@given(starts, seeds)
def test_a_replay_gives_the_same_game(start, seed):
    states, moves = played_at_random(start, seed)
    assert replay(*start, moves) == states[-1]


@repeatable
@given(starts, seeds, st.integers(0, 30))
def test_timeouts_alone_finish_any_game(start, seed, moves_made):
    game = played_at_random(start, seed)[0][: moves_made + 1][-1]
    while game.phase != "finished":
        assert game.turn < MOST_MOVES
        game = game.apply(game.timeout_move())


@settings(repeatable, max_examples=300)
@given(hands)
def test_leading_hints_are_legal_and_use_each_card_once(hand):
    offers = hints(hand, None)
    assert set(offers) <= set(legal_plays(hand, None))
    assert sorted("".join(map(str, offers))) == sorted(hand)


@repeatable
@given(hands, hands)
def test_following_hints_are_legal_and_offer_each_body_once(hand, other):
    for last in legal_plays(other, None):
        offers, answers = hints(hand, last), legal_plays(hand, last)
        assert set(offers) <= set(answers)
        assert sorted((p.kind, p.low) for p in offers) == sorted({(p.kind, p.low) for p in answers})
