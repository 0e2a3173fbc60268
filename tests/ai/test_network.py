"""The strong bot's network, what it is shown, and the script that trains it."""

import json
from importlib.resources import files

import numpy as np
import pytest

from ddz_ai import network, search
from ddz_ai.clues import conduct_by_role
from ddz_ai.packed import combo, pack
from ddz_arena.match import Match, play_deck
from scripts import self_play, train_network


def history(turns):
    return [None if ranks == "-" else combo(pack(ranks)) for ranks in turns.split()]


def test_passing_an_opponents_card_is_a_clue_and_passing_a_partners_is_another():
    landlord, first, second = conduct_by_role(history("5 9 - - 44 - QQ - -"))
    assert landlord.let_go == [6 / 14, 1, 1]
    assert (first.let_go, first.yields) == ([1, 9 / 14, 1], 0)
    assert (second.let_go, second.yields) == ([1, 9 / 14, 1], 2)
    assert [seat.shed for seat in (landlord, first, second)] == [pack("5QQ"), pack("944"), 0]


def test_a_lead_or_a_kicker_is_taken_for_a_seats_lowest():
    landlord, _, _ = conduct_by_role(history("77 - - 9994 - -"))
    assert landlord.discarded == [1 / 14, 4 / 14]
    assert landlord.undercuts == 1


@pytest.fixture(scope="module")
def turns():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(self_play, "GAMES_A_TASK", 6)
        return train_network.as_turns(self_play.trials(0, share_against_beginners=0.3))


def rows_of(turns):
    shared = np.repeat(turns.situations[:, None], turns.choices.shape[1], axis=1)
    return np.concatenate([shared, turns.choices], axis=2, dtype=float)


def test_the_bot_computes_what_the_trainer_does(turns):
    written = json.loads((files("ddz_ai") / "network.json").read_text())
    layers = [np.array(layer).T / 1000 for layer in written]
    expected = train_network.forward(layers, rows_of(turns))[-1][:, :, 0]
    pairs = zip(turns.situations.tolist(), turns.choices.tolist(), strict=True)
    assert expected.std() > 0.1
    assert np.allclose([network.corrections(*pair) for pair in pairs], expected)


def test_training_learns_to_prefer_the_choices_that_ended_better(turns):
    def stakes_won(scores):
        best = np.where(np.isnan(turns.values), -np.inf, scores).argmax(1)
        return turns.values[np.arange(len(best)), best].sum()

    layers = train_network.fit(train_network.Turns(*(np.repeat(one, 3000, 0) for one in turns)))
    corrections = train_network.forward(layers, rows_of(turns))[-1][:, :, 0]
    most = stakes_won(turns.values)
    assert stakes_won(turns.fast_scores) < 0.8 * most < stakes_won(turns.fast_scores + corrections)


def test_strong_beats_fast_even_without_its_search(monkeypatch):
    monkeypatch.setattr(search, "_EFFORT", 0)
    results = [play_deck(Match(("strong", "fast")), number).chips for number in range(50)]
    assert sum(chips > 0 for pair in results for chips in pair) > 50
