"""`ddz loadtest`: against a private stack or a running one, or merging earlier results."""

import asyncio
import json
import math
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ddz_loadtest.merging import merge_files
from ddz_loadtest.preflight import check_target
from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.report import html_report
from ddz_loadtest.results import Run, Tally
from ddz_loadtest.runner import SOCKETS_EACH, allow_sockets, run_load
from ddz_loadtest.summary import failures, figures, progress_line, usage_figures, warning
from ddz_loadtest.tournament import run_tournament
from ddz_loadtest.workload import TournamentLoad, Workload
from ddz_runtime.config.settings import load_settings
from ddz_runtime.errors import StartupError
from ddz_store.policy import MOST_ENTRANTS

_ARRIVALS_A_SECOND = 225
_LINE_EVERY_SECONDS = 5
_VIOLATIONS_PRINTED = 10


def loadtest(
    files: Annotated[
        list[Path] | None, typer.Argument(help="With --merge: results to join.")
    ] = None,
    url: Annotated[
        list[str] | None,
        typer.Option(show_default="a private stack", help="A running gateway; may be repeated."),
    ] = None,
    tables: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, show_default="100; 1,000 in a tournament")
    ] = None,
    seconds: Annotated[int, typer.Option(min=1, max=86_400, help="After the ramp-up.")] = 30,
    think: Annotated[
        float | None,
        typer.Option(
            min=0, max=7, show_default="3; 1 in a tournament", help="Mean seconds before a move."
        ),
    ] = None,
    ramp: Annotated[
        int | None,
        typer.Option(min=1, show_default="3, and 1 for 225 players", help="Seconds to arrive."),
    ] = None,
    drop_share: Annotated[
        float, typer.Option(min=0, max=1, help="Of players who drop and return in each game.")
    ] = 0,
    processes: Annotated[int, typer.Option(min=1, max=256, help="Generator processes.")] = 1,
    room: str = "1-2-3",
    table_workers: Annotated[int, typer.Option(min=1, max=64, help="Of a private stack.")] = 1,
    json_file: Annotated[Path | None, typer.Option("--json", help="Write the results.")] = None,
    html_file: Annotated[Path | None, typer.Option("--html", help="Write a report.")] = None,
    max_p99_ms: Annotated[float | None, typer.Option(min=0, help="Fail if slower.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Join --json files; no load.")] = False,
    idle_share: Annotated[
        float, typer.Option(min=0, max=0.999, help="Of all on line, who only have the lobby open.")
    ] = 0,
    gateways: Annotated[int, typer.Option(min=1, max=64, help="Of a private stack.")] = 1,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="The players play one, and do not queue.")
    ] = False,
    rounds: Annotated[int, typer.Option(min=1, max=9, help="Of the tournament.")] = 2,
    deals: Annotated[int, typer.Option(min=1, max=6, help="In each of its rounds.")] = 1,
    scoring: Annotated[str, typer.Option(help="Its scoring: chips or duplicate.")] = "duplicate",
) -> None:
    """Have simulated players play whole games, and report how it went."""
    if files and not merge:
        raise typer.BadParameter("files are only for --merge")
    _require_writable(json_file, html_file)
    if merge:
        run = merge_files(files or [], _note_repeat)
    else:
        tables = tables or (MOST_ENTRANTS // 3 if tournament else 100)
        if tournament and 3 * tables > MOST_ENTRANTS:
            most = f"a tournament has {MOST_ENTRANTS // 3:,} at most"
            raise typer.BadParameter(most, param_hint="--tables")
        if think is None:
            think = 1 if tournament else 3
        workload = Workload(
            url or [], tables, seconds, think, 1, drop_share, processes, room, idle_share=idle_share
        )
        if tournament:
            workload = replace(workload, tournament=TournamentLoad(rounds, deals, scoring))
        ramp = ramp or 3 + workload.sockets // _ARRIVALS_A_SECOND
        run = _make_load(replace(workload, ramp_seconds=ramp), table_workers, gateways)
    if not conclude(run, json_file, html_file, max_p99_ms):
        raise typer.Exit(1)


def _note_repeat(file: Path) -> None:
    print(f"{file} repeats results that are already counted", file=sys.stderr)


def _make_load(workload: Workload, table_workers: int, gateways: int) -> Run:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workload = replace(
        workload, processes=max(workload.processes, math.ceil(workload.sockets / SOCKETS_EACH))
    )
    run_it = run_tournament if workload.tournament else run_load
    if not workload.urls:
        print("Starting a private stack", file=sys.stderr)
        with private_stack(workload, table_workers, gateways) as (stack, aimed):
            asyncio.run(check_target(aimed))
            run = run_it(aimed, pids_of(stack), _show_progress)
        run.targets = ["a private stack"]
        run.options |= {"--gateways": str(len(aimed.urls)), "--table-workers": str(table_workers)}
        return run
    key = load_settings().loadtest_key
    if key is None:
        print(
            "Without DDZ_LOADTEST_KEY these are ordinary players: they meet real ones, "
            "run into the rate limits, and their accounts stay.",
            file=sys.stderr,
        )
    workload = replace(workload, key=key.get_secret_value() if key else None)
    allow_sockets(math.ceil(workload.sockets / workload.processes))
    asyncio.run(check_target(workload))
    return run_it(workload, {}, _show_progress)


def _require_writable(*files: Path | None) -> None:
    """Checked before the run, because afterwards its results would be lost."""
    for file in filter(None, files):
        if file.is_dir() or not file.absolute().parent.is_dir():
            raise StartupError(f"cannot write {file}; name a file in a folder that exists")


def conclude(
    run: Run, json_file: Path | None, html_file: Path | None, max_p99_ms: float | None
) -> bool:
    """Print and write the results, and return whether the run passed."""
    print()
    for name, value in (figures(run) | usage_figures(run)).items():
        print(f"{name:<19}{value}")
    if caution := warning(run):
        print(caution)
    if json_file:
        json_file.write_text(json.dumps({"summary": run.summary(), **run.model_dump(mode="json")}))
    if html_file:
        html_file.write_text(html_report(run, max_p99_ms), "utf-8")
    found = failures(run, max_p99_ms)
    for failure in found:
        print(f"FAILED: {failure}")
    for violation in run.whole.first_violations[:_VIOLATIONS_PRINTED]:
        print(f"  {violation}")
    return not found


def _show_progress(phase: str, elapsed: int, tally: Tally) -> None:
    line = progress_line(phase, elapsed, tally)
    if sys.stderr.isatty():
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
    elif elapsed % _LINE_EVERY_SECONDS == 0:
        print(line, file=sys.stderr, flush=True)
