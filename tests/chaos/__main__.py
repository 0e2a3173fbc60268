"""Runs every fault, or those with one of the words in their name."""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import uvloop

from ddz_runtime.process.gc_schedule import collect_garbage_in_steps
from tests.chaos.rows import RUNS
from tests.chaos.scene import staged


def report(row, seen):
    """Print the row's line, and return whether its times were met."""
    to_autoplay, to_close = seen.counts["seconds to autoplay"], seen.counts["seconds to close"]
    met = seen.longest_pause < row.pause and seen.longest_lateness < row.lateness
    # A dead gateway's players get 20 s to reach another, and then the grace of 10 s.
    met &= to_autoplay < 35 and to_close < 4
    notes = [
        *(f"{count} closed with {code}" for code, count in seen.close_codes.items()),
        *(
            f"{seen.counts[kind]} `{kind}`"
            for kind in ("clock", "unavailable")
            if seen.counts[kind]
        ),
        *([f"autoplay after {to_autoplay:.1f} s"] if to_autoplay else []),
        *([f"all closed after {to_close:.1f} s"] if to_close else []),
    ]
    times = f"{seen.longest_pause:.2f} | {seen.longest_lateness:.2f}"
    print(f"| {row.name} | {'ok' if met else 'SLOW'} | {times} | {', '.join(notes)} |", flush=True)
    return met


def report_worst(by_kind):
    print("\n| kind of fault | faults | longest pause (s) | timeout or bot late (s) |")
    print("|---|---|---|---|")
    for kind, all_seen in by_kind.items():
        pause = max(seen.longest_pause for seen in all_seen)
        lateness = max(seen.longest_lateness for seen in all_seen)
        print(f"| {kind} | {len(all_seen)} | {pause:.2f} | {lateness:.2f} |")


async def main(words, tables, folder):
    print("| fault | result | longest pause (s) | timeout or bot late (s) | frames seen |")
    print("|---|---|---|---|---|", flush=True)
    all_met, games, moves, by_kind = True, 0, 0, defaultdict(list)
    # Python's own full collections would stop every player here for longer than a short turn.
    vitals = asyncio.create_task(collect_garbage_in_steps())
    for number, run in enumerate(RUNS):
        rows = [
            (kind, row)
            for kind, rows in run.kinds.items()
            for row in rows
            if not words or any(word in row.name for word in words)
        ]
        if not rows:
            continue
        options = run.options | run.crowd(tables)
        async with staged(folder / str(number), run.servers, **options) as scene:
            for kind, row in rows:
                try:
                    by_kind[kind].append(await scene.suffer(row.fault))
                except Exception:
                    print(f"| {row.name} | FAILED | | | logs are in {folder} |", flush=True)
                    raise
                all_met &= report(row, by_kind[kind][-1])
            settled = await scene.settle_up()
            games, moves = games + settled[0], moves + settled[1]
    vitals.cancel()
    if not games:
        sys.exit(f"No fault's name holds any of: {', '.join(words)}")
    report_worst(by_kind)
    print(f"\n{games:,} games ended and were paid once; all {moves:,} answered moves were kept.")
    return all_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--tables", type=int, default=100)
    asked = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="ddz-chaos-"))
    succeeded = uvloop.run(main(asked.words, asked.tables, scratch))
    shutil.rmtree(scratch)
    sys.exit(0 if succeeded else 1)
