"""`ddz loadtest` without `--url`."""

import json
import os
import subprocess
import sys

import psutil
import pytest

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
