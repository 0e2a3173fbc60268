"""`ddz export`: streams finished games from the database to standard output."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from ddz_cli.live import opened_history
from ddz_engine import MODE_NAMES
from ddz_history.export import Selection, export_games
from ddz_history.periods import DAY_MS
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.errors import StartupError
from ddz_runtime.process.logs import configure_logs

_DATE = ["%Y-%m-%d"]


def export(
    since: Annotated[
        datetime | None, typer.Option(formats=_DATE, metavar="DATE", help="The first day, in UTC.")
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(formats=_DATE, metavar="DATE", help="The last day, in UTC.")
    ] = None,
    room: Annotated[list[str] | None, typer.Option(help="A room's id. May be repeated.")] = None,
    mode: Annotated[
        list[str] | None, typer.Option(help=f"{' or '.join(MODE_NAMES)}. May be repeated.")
    ] = None,
    people_only: Annotated[
        bool, typer.Option("--people-only", help="Leave out games in which a bot had a seat.")
    ] = False,
    names: Annotated[
        bool, typer.Option("--names", help="Give real names and table ids, not pseudonyms.")
    ] = False,
    data_dir: Annotated[
        Path, typer.Option(help="That of `ddz up`, where DDZ_DATABASE_URL is not set.")
    ] = Path(".ddz"),
) -> None:
    """Print finished games, oldest first, one JSON record a line."""
    if since and until and until < since:
        raise typer.BadParameter("it is before --since", param_hint="--until")
    if unknown := [name for name in mode or () if name not in MODE_NAMES]:
        known = ", ".join(MODE_NAMES)
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {known}", param_hint="--mode")
    wanted = Selection(
        since=_start_of(since) if since else 0,
        before=_start_of(until) + DAY_MS if until else None,
        rooms=room or (),
        modes=mode or (),
        people_only=people_only,
    )
    configure_logs("ddz", "error")
    count = asyncio.run(_print_games(data_dir, wanted, names))
    print(f"Games exported: {count:,}", file=sys.stderr)


def _start_of(day: datetime) -> int:
    return round(day.replace(tzinfo=UTC).timestamp() * 1000)


async def _print_games(data_dir: Path, wanted: Selection, with_names: bool) -> int:
    count = 0
    async with opened_history(data_dir) as history:
        if history is None:
            raise StartupError(
                "no database to export from: set DDZ_DATABASE_URL, or give the --data-dir of "
                f"`ddz up` ({data_dir} has none)"
            )
        try:
            async for record in export_games(history.database, wanted, with_names):
                # As bytes, so that a name is UTF-8 whatever the terminal's encoding.
                sys.stdout.buffer.write(record + b"\n")
                count += 1
        except Unavailable as error:
            raise StartupError(
                f"the database cannot be read ({error}), so the export stops after {count:,} games"
            ) from None
    sys.stdout.buffer.flush()
    return count
