"""`ddz arena`, and our bot among RLCard's."""

import json
import re
import subprocess
import sys

import pytest
import rlcard
from msgspec import convert
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from ddz_admin.replay import retell
from ddz_ai import RLCardAgent, choose_move
from ddz_arena.match import Match, play_deck
from ddz_arena.players import find_player
from ddz_cli import arena as command
from ddz_client import views_and_moves
from ddz_engine import Bid, Double, mode_named, seat_view
from ddz_protocol.public.records import GameRecord
from tests.engine.games import CUT, replay, shuffled_deck

OWN_BOT = """
from ddz_ai import choose_move
from ddz_engine import Pass

copy = choose_move
chatty = lambda view: print(view.hand) or choose_move(view)
cheat = lambda view: Pass(view.seat)
"""


def arena(folder, *arguments):
    (folder / "mine.py").write_text(OWN_BOT)
    command = [sys.executable, "-P", "-m", "ddz_cli", "arena", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_bot_draws_with_a_copy_of_itself_because_each_deck_is_played_from_both_sides(tmp_path):
    done = arena(tmp_path, "fast", "mine:copy", "--decks=6", "--processes=2")
    assert re.search(r"win rate +0.500 ± 0.000", done.stdout), done.stderr
    assert re.search(r"chips a game +\+0.000 ± 0.000", done.stdout)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("mine:cheat", "the leader cannot pass"), ("mine:lost", "cannot load"), ("no.npz", "No such")],
)
def test_a_bad_player_is_named_in_one_line(tmp_path, name, complaint):
    done = arena(tmp_path, name, "random", "--decks=2")
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    assert name in line
    assert complaint in line


@pytest.mark.parametrize("options", [[], ["--rob"], ["--wild", "--open-hand"]])
def test_a_program_gets_the_result_as_json_and_the_games_as_records(tmp_path, options):
    done = arena(tmp_path, "strong", "mine:chatty", "--decks=3", "--json", "--record=g", *options)
    result = json.loads(done.stdout)
    records = list(map(json.loads, (tmp_path / "g").read_text().splitlines()))
    assert (result["decks"], len({record["table"] for record in records})) == (3, 6)
    chips = 0
    for record in records:
        list(retell(convert(record, GameRecord)))  # As `ddz replay` checks it.
        levels = [seat.get("level") for seat in record["seats"]]
        won = [score for score, level in zip(record["scores"], levels, strict=True) if level]
        chips += sum(won)
        assert all(move["by"] == "bot" and move["ms"] >= 0 for move in record["history"])
        assert (record["wild"] is not None, record["open_hand"]) == ("--wild" in options,) * 2
        for view, move in views_and_moves(record):
            if view.phase == "playing" or "--rob" in options:
                assert move == choose_move(view, levels[view.seat] or "fast")
    assert result["chips"]["mean"] == pytest.approx(chips / 6, abs=1e-5)


def test_a_file_that_cannot_be_written_is_refused_before_the_match(tmp_path):
    done = arena(tmp_path, "random", "random", "--decks=1000000", "--record=no/such")
    assert done.stderr.startswith("cannot write the records to no/such")


def test_a_long_match_tells_a_log_how_far_it_is(monkeypatch, capsys):
    monkeypatch.setattr(command, "monotonic", iter(range(0, 100, 6)).__next__)
    assert list(command._with_progress("abc", 3)) == ["a", "b", "c"]
    assert capsys.readouterr().err == "2 of 3 decks, about 6 s to go\n"


def test_a_match_replays_and_fast_beats_the_rule_agent():
    results = [play_deck(Match(("fast", "rlcard")), number).chips for number in range(20)]
    assert sum(chips > 0 for pair in results for chips in pair) > 30
    assert play_deck(Match(("fast", "rlcard")), 7).chips == results[7]


@pytest.mark.parametrize(("level", "games"), [("fast", 12), ("strong", 2)])
def test_the_agent_makes_legal_moves_in_rlcards_own_game(level, games):
    env = rlcard.make("doudizhu", config={"seed": 1})
    for number in range(games):
        agents = [RLCardAgent(level), RLCardAgent(level), DouDizhuRuleAgentV1()]
        agents = agents[number % 3 :] + agents[: number % 3]
        state, seat = env.reset()
        while not env.is_over():
            action, _ = agents[seat].eval_step(state)
            assert action in state["raw_obs"]["actions"]
            state, seat = env.step(action, agents[seat].use_raw)


def test_with_rob_the_players_call_rob_and_double():
    """Who wins chips takes thousands of decks to tell; docs/bots.md has those matches."""
    decks = [play_deck(Match(("top-bid", "top-bid"), bidding="rob"), number) for number in range(3)]
    # Three robs make the stake 8, which no classic game at 1-2-3 has.
    assert all(chips and chips % 8 == 0 for deck in decks for chips in deck.chips)


@pytest.mark.parametrize(
    ("name", "bids", "word"),
    [
        ("always-rob", [1, 2], Bid(2, 4)),
        ("never-rob", [1], Bid(1, 0)),
        ("always-double", [1, 0, 0], Double(1, True)),
        ("never-double", [1, 0, 0], Double(1, False)),
    ],
)
def test_a_stubborn_player_says_the_same_with_any_hand(name, bids, word):
    moves = [Bid(seat, amount) for seat, amount in enumerate(bids)]
    for seed in range(20):
        game = replay(shuffled_deck(seed), CUT, mode_named("rob", [1]), moves)
        assert find_player(name)(seat_view(game, moves, game.to_move)) == word
