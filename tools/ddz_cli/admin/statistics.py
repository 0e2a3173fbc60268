"""The `ddz admin` commands about all players together. They need the database."""

from typing import Annotated

import typer

from ddz_cli.admin.running import DATA, AsJson, Count, DataDir, run

commands = typer.Typer()

Days = Annotated[int, typer.Option(min=1, max=3_660, help="How far back to look.")]


@commands.command()
def stats(
    context: typer.Context, days: Days = 14, as_json: AsJson = False, data_dir: DataDir = DATA
) -> None:
    """Players, sign-ups, games and chips, for each day."""
    from ddz_admin import statistics

    run(context, as_json, data_dir, lambda acting: statistics.stats(acting.looking, days))


@commands.command()
def suspects(
    context: typer.Context,
    days: Days = 7,
    min_games: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="In which the one paid the other.")
    ] = 5,
    count: Count = 50,
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Accounts to which chips keep going one way, from one other or from new ones."""
    from ddz_admin.statistics import suspects

    run(context, as_json, data_dir, lambda acting: suspects(acting.looking, days, min_games, count))
