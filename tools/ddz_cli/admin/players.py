"""The `ddz admin` commands about one player."""

import sys
from typing import Annotated

import typer

from ddz_cli.admin.running import DATA, After, AsJson, Count, DataDir, Reason, run

commands = typer.Typer()

Player = Annotated[str, typer.Argument(help="An id, a user name, or a name that only one has.")]
# Ten times what a player starts with.
_MANY_CHIPS = 100_000


@commands.command()
def player(
    context: typer.Context, who: Player, as_json: AsJson = False, data_dir: DataDir = DATA
) -> None:
    """A player's balance and recent chip movements, and where they are now."""
    run(context, as_json, data_dir, lambda acting: acting.looking.player(who))


@commands.command()
def players(
    context: typer.Context,
    part: Annotated[str, typer.Argument(help="Of a name or a user name, in any case.")],
    count: Count = 50,
    after: After = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Search for players by part of a name."""
    run(context, as_json, data_dir, lambda acting: acting.looking.players(part, count, after))


# Or a negative amount would be taken for an option.
@commands.command(context_settings={"ignore_unknown_options": True})
def adjust(
    context: typer.Context,
    who: Player,
    amount: int,
    reason: Reason,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask about a large amount.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Give a player chips from the house account, or take them with a negative amount."""
    if abs(amount) >= _MANY_CHIPS and not yes and _is_at_a_terminal():
        question = f"Give {amount:,} chips to" if amount > 0 else f"Take {-amount:,} chips from"
        typer.confirm(f"{question} {who}?", abort=True, err=True)
    run(context, as_json, data_dir, lambda acting: acting.adjust(who, amount, reason))


@commands.command()
def ban(
    context: typer.Context,
    who: Player,
    hours: Annotated[
        float | None, typer.Option(min=0.0001, max=87_600, help="Without it, for good.")
    ] = None,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Shut a player out. Autoplay finishes their game."""
    run(context, as_json, data_dir, lambda acting: acting.set_ban(who, True, reason, hours))


@commands.command()
def unban(
    context: typer.Context,
    who: Player,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Let a banned player in again."""
    run(context, as_json, data_dir, lambda acting: acting.set_ban(who, False, reason))


@commands.command()
def clear_rating(
    context: typer.Context,
    who: Player,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Start a player's rating again, which takes them off the boards. It cannot be undone."""
    run(context, as_json, data_dir, lambda acting: acting.clear_rating(who, reason))


@commands.command()
def rename(
    context: typer.Context,
    who: Player,
    name: str,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Change the name that a player has at tables, from their next game until `free-name`."""
    run(context, as_json, data_dir, lambda acting: acting.rename(who, name, reason))


@commands.command()
def free_name(
    context: typer.Context,
    who: Player,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Let a player whom staff have renamed choose their own name again."""
    run(context, as_json, data_dir, lambda acting: acting.free_name(who, reason))


@commands.command()
def reset_password(
    context: typer.Context,
    who: Player,
    username: Annotated[str, typer.Option(help="For a guest, who has none yet.")] = "",
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Sign a player out everywhere, and print a code that signs them in once, as their password."""
    run(context, as_json, data_dir, lambda acting: acting.reset_password(who, username, reason))


def _is_at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
