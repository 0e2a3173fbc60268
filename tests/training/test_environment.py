"""The trainer's games, held to `ddz_engine` and its inputs to `ddz_ai`, choice by choice."""

import random

import pytest

from ddz_ai.inputs import VIEW_SIZE, choice_inputs, view_inputs
from ddz_ai.turn import choices_in, legal_turns
from ddz_engine import DECK, Bid, legal_plays, ranks_of, seat_view
from ddz_engine.ranks import count_ranks, spell
from ddz_training.actions import ACTIONS
from ddz_training.environment import Games
from ddz_training.observations import describe, observe
from tests.ai.deals import clumped_game
from tests.engine.games import bidding_game, move_of


def start(env, hands, kitty=()):
    def counts(cards):
        return count_ranks(ranks_of(cards))

    return env.start(env.xp.asarray([list(map(counts, hands))]), env.xp.asarray([counts(kitty)]))


def every_turn(env, games):
    """The ranks of all that the mover can make by any order of legal choices; "" for a pass."""
    found = set()
    while len(games.mover):
        legal = env.legal(games)
        assert legal.any(1).all(), "a body was offered whose kickers cannot be found"
        game, action = env.xp.where(legal)
        games, _ = env.step(Games(*(part[game] for part in games)), action)
        found |= set(map(spell, games.turns[games.kickers_owed == 0, 0].tolist()))
        states = zip(
            *(x.tolist() for x in (games.kickers_owed, games.table, games.chosen)), strict=True
        )
        rows = {(table, *cards): row for row, (owed, table, cards) in enumerate(states) if owed}
        games = Games(*(part[list(rows.values())] for part in games))
    return found


def test_the_whole_deck_can_lead_every_play_of_the_rules(env):
    plays = {play.ranks for play in legal_plays(ranks_of(DECK))}
    assert every_turn(env, start(env, [DECK, (), ()])) == plays


def play_beside_the_engine(env, game, rng, timid):
    """Random turns, but the `timid` seats pass where they may. Returns the engine's result."""
    history = [Bid(0, 3)]
    game = game.apply(history[0])
    games = start(env, game.hands, game.kitty)
    while game.to_move is not None:
        view = seat_view(game, history, game.to_move)
        turns = legal_turns(view)
        assert every_turn(env, games) == {play.ranks if play else "" for play in turns}
        play = None if view.seat in timid and None in turns else rng.choice(turns)
        body, *kickers = choices_in(play)
        choices = [body, *rng.sample(kickers, len(kickers))]
        for made, choice in enumerate(choices):
            chosen, owed = choices[:made], len(choices) - made if made else 0
            seen = observe(env, games)[0, :VIEW_SIZE].tolist()
            assert bytes(seen) == b"".join(view_inputs(view, chosen, owed))
            (legal,) = env.xp.where(env.legal(games)[0])
            described = describe(env, env.hand(games), legal).reshape(-1).tolist()
            options = [ACTIONS[n] for n in legal]
            assert bytes(described) == choice_inputs(ranks_of(view.hand), chosen, options)
            games, outcome = env.step(games, env.xp.asarray([ACTIONS.index(choice)]))
        history.append(move_of(view.seat, view.hand, play.ranks if play else "-"))
        game = game.apply(history[-1])
        assert bool(outcome.result) == (game.to_move is None)
    result = game.result()
    assert result.scores[0] == 2 * 3 * outcome.result.item() * 2 ** outcome.doublings.item()
    return result


@pytest.mark.parametrize(
    ("timid", "spring"), [((), None), ((1, 2), "spring"), ((0, 2), "anti_spring")]
)
def test_legal_moves_inputs_and_scores_agree_with_the_engine_and_the_bot(env, timid, spring):
    rng, seeds = random.Random(0), range(2 if timid else 5)
    deals = [deal(seed=seed) for seed in seeds for deal in (bidding_game, clumped_game)]
    assert spring in {play_beside_the_engine(env, game, rng, timid).spring for game in deals}


def test_a_deal_is_one_deck_and_bidding_gives_the_landlord_better_cards(env):
    high_cards = []
    for share_with_bidding in (0, 1):
        games = env.deal(200, share_with_bidding)
        assert set(map(spell, games.hands.sum(1).tolist())) == {ranks_of(DECK)}
        assert games.hands.sum(2).tolist() == [[20, 17, 17]] * 200
        assert (games.kitty.sum(1) == 3).all()
        assert (games.kitty <= games.hands[:, 0]).all()
        high_cards.append(games.hands[:, 0, -3:].sum().item() / 200)
    assert high_cards[1] > high_cards[0] + 0.5
