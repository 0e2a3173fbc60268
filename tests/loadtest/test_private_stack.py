"""`ddz loadtest` without `--url`."""

import json
import os
import subprocess
import sys

import psutil
import pytest

from ddz_loadtest.results import Run
from tests.harness.servers import installed_binaries


@pytest.mark.long
def test_it_measures_a_stack_of_its_own_and_leaves_nothing_behind(tmp_path):
    installed_binaries()
    scratch, results = tmp_path / "scratch", tmp_path / "run.json"
    scratch.mkdir()
    # It must not so much as try the servers that the environment names.
    environment = {**os.environ, "TMPDIR": str(scratch), "DDZ_REDIS_URL": "redis://127.0.0.1:1"}
    options = ["--tables=2", "--seconds=1", "--ramp=1", "--think=0", f"--json={results}"]
    options.append("--room=wild-10")  # The other tests load a classic room.
    command = [sys.executable, "-m", "ddz_cli", "loadtest", *options]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    summary = json.loads(results.read_text())["summary"]
    assert (summary["errors"], summary["timeouts"]) == ({}, 0)
    usage = json.loads(results.read_text())["usage"]
    assert set(usage) == {"gateway", "matchmaking", "table", "timer", "bot", "redis", "rabbitmq"}
    assert usage["table"]["cpu_seconds"] > 0
    assert not list(scratch.iterdir())
    folders = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert not [folder for folder in folders if folder.startswith(str(scratch))]


@pytest.mark.long
def test_it_plays_a_tournament_to_its_end_and_times_each_rounds_opening(tmp_path):
    installed_binaries()
    results = tmp_path / "run.json"
    options = ["--tournament", "--tables=2", "--seconds=3", "--ramp=1", "--think=0.02"]
    command = [sys.executable, "-m", "ddz_cli", "loadtest", *options, f"--json={results}"]
    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    whole = Run.model_validate_json(results.read_text()).whole
    assert (whole.games, whole.seating.count, whole.errors) == (4, 12, {})
