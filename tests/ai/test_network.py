"""The network's inputs and arithmetic, and what loading it costs a process."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from ddz_ai import layers
from ddz_ai.inputs import choice_inputs, view_inputs
from ddz_ai.network import score_options, win_chances
from ddz_ai.turn import Choice, Turn, legal_turns
from ddz_engine import SeatView, ranks_of
from ddz_protocol.moves import read_moves

# Worked out by the program that trained the weights, so new weights need new scores and chances.
POSITIONS = list(
    map(json.loads, Path(__file__).with_name("positions.jsonl").read_text().splitlines())
)


def view_of(position):
    fields = position["view"] | {"history": read_moves(position["view"]["history"])}
    return SeatView(room_bids=(1,), phase="playing", stake=1, multiplier=1, **fields)


def checksum(inputs):
    return sum(place * value for place, value in enumerate(inputs, 1))


def test_the_inputs_are_those_that_the_weights_were_trained_on():
    for position in POSITIONS:
        view = view_of(position)
        assert checksum(b"".join(view_inputs(view))) == position["checksum"]
        for kind, ranks, expected, _ in position["options"]:
            inputs = choice_inputs(ranks_of(view.hand), [], [Choice(kind, ranks)])
            assert checksum(inputs) == expected


def test_the_scores_and_chances_are_the_trainers():
    views = list(map(view_of, POSITIONS))
    assert win_chances(views) == pytest.approx([p["win_chance"] for p in POSITIONS], abs=1e-4)
    for view, position in zip(views, POSITIONS, strict=True):
        if len(position["options"]) > 1:
            turn = Turn(view, legal_turns(view))
            expected = {(kind, ranks): score for kind, ranks, _, score in position["options"]}
            scores = dict(zip(turn.options, *score_options([turn]), strict=True))
            assert scores == pytest.approx(expected, abs=1e-3)


def test_it_computes_on_one_thread_and_leaves_the_programs_own_limit_as_it_was(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    during = []
    monkeypatch.setattr(layers, "_relu", lambda rows: during.append(threads()) or rows)
    with threadpool_limits(2):
        before = threads()
        win_chances([view_of(POSITIONS[0])])
        assert threads() == before
    assert during[0] <= {1}


def test_importing_the_bot_the_client_or_a_service_loads_no_network():
    services = [f"ddz_{name}.service" for name in ("gateway", "table", "matchmaking", "timer")]
    code = f"import sys, ddz_ai, ddz_client, {', '.join(services)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ddz_ai.strategy" in loaded
    assert not {"numpy", "ddz_ai.layers"} & set(loaded)
