"""The `ddz admin tournament` commands."""

import sys
from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ddz_cli.admin.running import DATA, AsJson, Count, DataDir, Reason, answer_of, run

if TYPE_CHECKING:
    from ddz_admin.acting import Acting

commands = typer.Typer()
tournament = typer.Typer(help="Make tournaments, and run anybody's.", no_args_is_help=True)
commands.add_typer(tournament, name="tournament")

Id = Annotated[str, typer.Argument(help="The tournament's id, or its link.")]

_TIMES = ["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"]
_TERMS = "id name state ending room scoring rounds deals size repeats round entrants"
_OF_AN_ENTRANT = "rank name score attendance id"
_STANDINGS_SHOWN = 50


@tournament.command()
def create(
    context: typer.Context,
    name: str,
    room: Annotated[str, typer.Option(help="Whose rules it takes; by default the first.")] = "",
    rounds: Annotated[int, typer.Option(help="1 to 9.")] = 4,
    deals: Annotated[int, typer.Option(help="In each round, 1 to 6.")] = 3,
    scoring: Annotated[Literal["chips", "duplicate"], typer.Option(case_sensitive=False)] = "chips",
    at: Annotated[
        datetime | None, typer.Option(formats=_TIMES, help="When it starts, in DDZ_TIME_ZONE.")
    ] = None,
    repeats: Annotated[
        Literal["daily", "weekly"] | None, typer.Option(case_sensitive=False, help="Needs --at.")
    ] = None,
    size: Annotated[int, typer.Option(help="It starts when this many have joined.")] = 3000,
    break_seconds: Annotated[float, typer.Option(help="Between rounds.")] = 30,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Make a tournament, which the lobby lists."""
    from ddz_admin.tournaments import Wanted, create
    from ddz_runtime.config.rooms import load_rooms
    from ddz_runtime.config.settings import load_settings

    settings = load_settings()
    rooms = load_rooms(settings.rooms_file)
    starts_at = at.replace(tzinfo=settings.zone).timestamp() * 1000 if at else None
    wanted = Wanted(
        name,
        room or next(iter(rooms)),
        rounds,
        deals,
        scoring,
        starts_at,
        size,
        break_seconds,
        repeats,
    )
    _show(context, as_json, data_dir, lambda acting: create(acting, rooms, wanted, reason))


@tournament.command("list")
def list_all(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = DATA) -> None:
    """The unfinished ones, and the last 50 that have ended."""
    from ddz_admin.tournaments import list_all

    async def listed(acting: "Acting") -> dict[str, Any]:
        found = await list_all(acting.looking)
        return found | {"tournaments": list(map(_terms_of, found["tournaments"]))}

    run(context, as_json, data_dir, listed)


@tournament.command()
def show(
    context: typer.Context,
    id: Id,
    count: Count = _STANDINGS_SHOWN,
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Its terms and standings."""
    from ddz_admin.tournaments import show

    _show(context, as_json, data_dir, lambda acting: show(acting.looking, id), count)


@tournament.command()
def csv(id: Id, data_dir: DataDir = DATA) -> None:
    """Print all of its standings as CSV."""
    from ddz_admin.tournaments import standings_csv

    text = answer_of(False, data_dir, lambda acting: standings_csv(acting.looking, id))
    sys.stdout.buffer.write(text.encode())


@tournament.command()
def start(
    context: typer.Context,
    id: Id,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Start it now."""
    from ddz_admin.tournaments import start

    _show(context, as_json, data_dir, lambda acting: start(acting, id, reason))


@tournament.command()
def remove(
    context: typer.Context,
    id: Id,
    player: Annotated[str, typer.Argument(help="A name or an id.")],
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Take an entrant out of it for good."""
    from ddz_admin.tournaments import remove

    _show(context, as_json, data_dir, lambda acting: remove(acting, id, player, reason))


@tournament.command()
def cancel(
    context: typer.Context,
    id: Id,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Call it off. For the open one of a series, this ends the series."""
    from ddz_admin.tournaments import call_off

    _show(context, as_json, data_dir, lambda acting: call_off(acting, id, reason))


def _show(
    context: typer.Context,
    as_json: bool,
    data_dir: Path,
    command: Callable[["Acting"], Awaitable[dict[str, Any]]],
    count: int = _STANDINGS_SHOWN,
) -> None:
    from ddz_runtime.config.settings import load_settings

    async def shown(acting: "Acting") -> dict[str, Any]:
        found, public_url = await command(acting), load_settings().public_url
        return _terms_of(found) | {
            "link": public_url and f"{public_url.rstrip('/')}/#tournament={found['id']}",
            "next": found["next"],
            "standings": [_only(_OF_AN_ENTRANT, one) for one in found["standings"][:count]],
        }

    run(context, as_json, data_dir, shown)


def _terms_of(found: dict[str, Any]) -> dict[str, Any]:
    from ddz_admin.looking import time_of

    start, organiser = found["started_at"] or found["starts_at"], found["organiser"]
    return _only(_TERMS, found) | {
        "start": start and time_of(start),
        "organiser": organiser and organiser["name"],
    }


def _only(fields: str, found: dict[str, Any]) -> dict[str, Any]:
    return {field: found[field] for field in fields.split()}
