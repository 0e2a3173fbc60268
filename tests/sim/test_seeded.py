"""The seeded simulator: the promise holds, a seed replays, and a missing guard is noticed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sim.seeded.run import run_seed

_ROOT = Path(__file__).parents[2]
# Any change to the services reshuffles the runs, so no test depends on one seed.
_SEEDS_SEARCHED = 12


@pytest.mark.parametrize("seed", [1, 2])
def test_the_promise_holds(seed):
    report = run_seed(seed)
    assert not report.problems, str(report)
    assert all(report.counts[name] for name in ("games", "watched", "moves", "faults"))


@pytest.mark.long
@pytest.mark.parametrize("seed", [3, 4])
def test_the_promise_holds_with_a_tournament_of_either_scoring(seed):
    report = run_seed(seed)
    assert not report.problems, str(report)
    assert report.counts["in a tournament"]


@pytest.mark.long
def test_a_seed_replays_identically_in_another_process():
    report = run_seed(0)
    assert not report.problems, str(report)
    other_hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    replayed = subprocess.run(
        [sys.executable, "-m", "tests.sim", "--seed", "0"],
        cwd=_ROOT,
        env={**os.environ, "PYTHONHASHSEED": other_hash_seed},
        capture_output=True,
        text=True,
        check=True,
    )
    assert replayed.stdout.splitlines()[:-1] == [*report.faults, str(report)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("guard", "check"),
    [
        ("version-check", "answered_moves_are_kept"),
        ("stamps", "requests_apply_once"),
        ("quiet-readings", "players_are_told"),
    ],
)
def test_a_removed_guard_is_caught(guard, check):
    for seed in range(_SEEDS_SEARCHED):
        report = run_seed(seed, without=guard)
        if any(problem.check == check for problem in report.problems):
            assert str(report).endswith(f"python -m tests.sim --seed {seed} --without {guard}")
            return
    pytest.fail(f"{check} missed the removal in {_SEEDS_SEARCHED} seeds")
