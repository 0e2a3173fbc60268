"""`ddz arena`: plays a match's decks, on several processes if asked, and prints the result."""

import os
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Annotated, BinaryIO

import typer
from msgspec.json import encode
from rich.console import Console
from rich.progress import track

from ddz_arena.match import DeckResult, Match, play_deck
from ddz_arena.players import find_player
from ddz_arena.report import in_words, summarise
from ddz_engine import ModeName
from ddz_runtime.errors import StartupError

_SECONDS_BETWEEN_LINES = 10
_MOST_DECKS_A_TASK = 20


def arena(
    first: Annotated[
        str,
        typer.Argument(
            help="easy, fast, strong, searching, random, rlcard, top-bid, no-bid, always-rob,"
            " never-rob, always-double, never-double, own-rank, FILE.npz or module:callable."
        ),
    ],
    second: Annotated[str, typer.Argument(help="Its opponent, likewise.")],
    decks: Annotated[int, typer.Option(min=2, max=1_000_000, help="Each is played twice.")] = 1000,
    bidding: Annotated[bool, typer.Option("--bidding", help="Let them bid, at 1-2-3.")] = False,
    rob: Annotated[bool, typer.Option("--rob", help="Let them call, rob and double.")] = False,
    wild: Annotated[bool, typer.Option("--wild", help="Play with wild cards.")] = False,
    open_hand: Annotated[
        bool, typer.Option("--open-hand", help="The landlord shows the hand; with --rob, may.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Chooses the decks.")] = 0,
    processes: Annotated[int, typer.Option(min=1, max=256)] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each game's record, one a line.")
    ] = None,
) -> None:
    """Play two bots against each other, each deck from both sides."""
    if bidding and not rob and (wild or open_hand):
        raise StartupError("--wild and --open-hand have no bids of 1-2-3; use --rob for --bidding")
    mode: ModeName | None = "rob" if rob else "classic" if bidding else None
    match = Match((first, second), seed, mode, record is not None, wild, open_hand)
    sys.path.append(os.getcwd())  # Where a user's own bot most likely is.
    with redirect_stdout(sys.stderr):  # Which that bot may print to.
        for name in match.names:
            find_player(name)

    results = []
    with ExitStack() as opened:
        file = opened.enter_context(_create(record)) if record else None
        pool = ProcessPoolExecutor(processes)
        opened.callback(pool.shutdown, cancel_futures=True)
        chunk = min(1 + decks // 500, _MOST_DECKS_A_TASK)
        played = pool.map(partial(play_deck, match), range(decks), chunksize=chunk)
        for result in _with_progress(played, decks):
            if file:
                file.writelines(line + b"\n" for line in result.records)
                result.records.clear()
            results.append(result)
    summary = summarise(match, results)
    print(encode(summary).decode() if as_json else in_words(summary))


def _create(path: Path) -> BinaryIO:
    try:
        return path.open("wb")
    except OSError as error:
        raise StartupError(f"cannot write the records to {path}: {error.strerror}") from None


def _with_progress(played: Iterable[DeckResult], decks: int) -> Iterator[DeckResult]:
    """A bar on a terminal, and a line now and then in a log."""
    console = Console(stderr=True)
    if console.is_terminal:
        yield from track(played, "decks", decks, console=console)
        return
    started = told = monotonic()
    for done, result in enumerate(played, 1):
        if (now := monotonic()) - told >= _SECONDS_BETWEEN_LINES:
            told, left = now, (now - started) * (decks - done) / done
            print(f"{done:,} of {decks:,} decks, about {left:,.0f} s to go", file=sys.stderr)
        yield result
