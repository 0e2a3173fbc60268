"""Fails over again and again, each time from a primary that has run ahead of its replicas.

By default, nothing that a client saw may be lost. Without waiting for a replica, the same faults
must lose something, or they would show nothing.
"""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path

import uvloop

from ddz_runtime.process.gc_schedule import collect_garbage_in_steps
from tests.chaos.failovers import primary_runs_ahead_and_dies
from tests.chaos.layouts import sentinels
from tests.chaos.scene import staged

# No clock decides anything, so a busy machine changes no outcome.
_CLOCKS = {"bid_seconds": 600, "play_seconds": 600, "grace_seconds": 600, "deal_seconds": 0}


async def fail_over(folder, replicas, failovers, tables):
    crowd = {"tables": tables, "practising": tables // 10, "think_seconds": 0.4}
    async with staged(folder, sentinels, redis_replicas=replicas, **crowd, **_CLOCKS) as scene:
        testimony = scene.testimony
        testimony.may_lose = replicas == "0"
        for number in range(1, failovers + 1):
            seen = await scene.suffer(primary_runs_ahead_and_dies)
            print(f"failover {number}: play went on after {seen.longest_pause:.2f} s", flush=True)
            if {"moves", "sign-ups"} <= set(testimony.losses):
                break
        games, moves = await scene.settle_up()
    print(f"DDZ_REDIS_REPLICAS={replicas}, {number} failovers: ", end="")
    if replicas != "0":
        print(f"kept all {moves:,} moves, {games:,} games and {len(testimony.signed_up)} sign-ups")
    else:
        print(f"players saw these undone: {dict(testimony.losses)}")
        assert testimony.losses, "nothing was lost, so these faults prove nothing"


async def main(asked, folder):
    collecting = asyncio.create_task(collect_garbage_in_steps())
    for replicas in asked.replicas:
        await fail_over(folder / replicas, replicas, asked.failovers, asked.tables)
    collecting.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failovers", type=int, default=30)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--replicas", nargs="+", choices=["auto", "1", "0"], default=["auto", "0"])
    arguments = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="ddz-failovers-"))
    print(f"Logs are in {scratch}, which is kept if the run fails.", flush=True)
    uvloop.run(main(arguments, scratch))
    shutil.rmtree(scratch)
