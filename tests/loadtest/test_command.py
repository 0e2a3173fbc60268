"""`ddz loadtest` against a running deployment that has a real player in it."""

import asyncio
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from ddz_client import Client, fetch_rooms, sign_up
from ddz_loadtest.merging import merge_files
from ddz_store.audit import audit
from tests.harness.stack import NEVER, Stack

pytestmark = pytest.mark.long

KEY = "a-key-for-load-tests"


@pytest.fixture(scope="module")
def stack(servers, tmp_path_factory):
    # Limits that a load test would hit at once, were it not let past them.
    limits = {"signups_per_minute": 2, "frames_per_second": 1, "loadtest_key": KEY}
    clocks = {"bid_seconds": NEVER, "play_seconds": NEVER, "grace_seconds": NEVER}
    with Stack(servers, tmp_path_factory.mktemp("load"), copies=1, **limits, **clocks) as started:
        yield started


async def loadtest(stack, key, *options):
    command = [sys.executable, "-m", "ddz_cli", "loadtest", "--url", stack.urls[0], *options]
    environment = {**os.environ, "DDZ_LOADTEST_KEY": key}
    return await asyncio.to_thread(
        subprocess.run, command, env=environment, capture_output=True, text=True
    )


async def test_simulated_players_play_apart_from_a_real_one_and_expire(stack, servers, tmp_path):
    results, report = tmp_path / "run.json", tmp_path / "run.html"
    real = await sign_up(stack.urls[0], "Lin")
    async with Client(stack.urls[0], real.token) as client:
        await client.join("1-2-3")
        options = ["--tables=4", "--seconds=3", "--ramp=1", "--think=0", "--drop-share=0.1"]
        options += ["--idle-share=0.25", "--processes=2"]
        done = await loadtest(stack, KEY, *options, f"--json={results}", f"--html={report}")
        assert client.state.status == "queued"
        room = (await fetch_rooms(stack.urls[0]))[0]
        assert (room["waiting"], room["playing"]) == (1, 0)
    assert done.returncode == 0, done.stdout + done.stderr
    summary = json.loads(results.read_text())["summary"]
    assert (summary["errors"], summary["violations"], summary["timeouts"]) == ({}, {}, 0)
    run = merge_files([results])
    sign_ups = [part.requests["POST /api/players"] for part in (run.measured, run.unmeasured)]
    assert sum(part.latency.count for part in sign_ups) == 12 + 4
    assert run.measured.requests["GET /api/rooms"].latency.count
    assert "<h1>Passed" in report.read_text()

    probe = stack.probe
    assert probe.ids("game")
    assert probe.games() == []
    kept_for_good = [name for name in probe.names() if probe.stored(name).seconds_left() < 0]
    kinds = Counter(name.partition(":")[0] for name in kept_for_good if "sim" in name)
    assert kinds.keys() & {"player", "token", "requests", "table", "game", "queue"} == set()
    assert len([name for name in kept_for_good if name.startswith("token:")]) == 1
    async with stack.open_store() as store:
        found = await audit(store)
        assert (found.players, found.chips_issued, found.problems) == (1, 10_000, [])


async def test_a_wrong_key_is_one_line_and_no_load(stack):
    done = await loadtest(stack, "not-the-servers-key")
    assert done.returncode == 78
    assert done.stderr.endswith("That is not this server's DDZ_LOADTEST_KEY.\n")
