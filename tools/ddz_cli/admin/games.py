"""The `ddz admin` commands about games, and about what could not be handled in them."""

from typing import Annotated, Literal

import typer

from ddz_cli.admin.running import DATA, After, AsJson, Count, DataDir, Reason, run

commands = typer.Typer()


@commands.command()
def tables(
    context: typer.Context,
    room: str | None = None,
    player: Annotated[str | None, typer.Option(help="An id, or part of a name.")] = None,
    shard: int | None = None,
    phase: Literal["bidding", "doubling", "playing", "finished", "corrupt", "lost"] | None = None,
    stuck: Annotated[
        bool, typer.Option("--stuck", help="Only those over 5 s past their deadline, or damaged.")
    ] = False,
    count: Count = 50,
    after: After = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """The live tables, oldest first."""
    from ddz_admin.tables import TableFilter, list_tables

    wanted = TableFilter(room, player, shard, phase, stuck)
    run(context, as_json, data_dir, lambda acting: list_tables(acting.store, wanted, count, after))


@commands.command()
def table(
    context: typer.Context, table: str, as_json: AsJson = False, data_dir: DataDir = DATA
) -> None:
    """A table's phase, turn, deadline, gateways and last events."""
    run(context, as_json, data_dir, lambda acting: acting.looking.table(table))


@commands.command()
def abort(
    context: typer.Context,
    table: str,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Call a live game off. No chips move."""
    run(context, as_json, data_dir, lambda acting: acting.abort(table, reason))


@commands.command()
def refund(
    context: typer.Context,
    table: str,
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Reverse a finished game's payments, once. The house covers what a winner has spent."""
    run(context, as_json, data_dir, lambda acting: acting.refund(table, reason))


@commands.command()
def dead_letters(
    context: typer.Context,
    treatment: Annotated[Literal["list", "retry", "drop"], typer.Argument()] = "list",
    reason: Reason = "",
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """List what could not be handled, send the commands among it again, or drop it all."""
    from ddz_admin.dead_letters import treat
    from ddz_cli.live import amqp_url

    run(
        context,
        as_json,
        data_dir,
        lambda acting: treat(acting, amqp_url(data_dir), treatment, reason),
    )
