"""`ddz admin daily`."""

from datetime import datetime
from typing import Annotated

import typer

from ddz_cli.admin.running import DATA, AsJson, DataDir, run

commands = typer.Typer()


@commands.command()
def daily(
    context: typer.Context,
    who: Annotated[
        str | None, typer.Argument(help="A player, to see their deals and streak instead.")
    ] = None,
    day: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="One of the last week, in DDZ_TIME_ZONE."),
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=2_000, help="How many to show.")] = 50,
    as_json: AsJson = False,
    data_dir: DataDir = DATA,
) -> None:
    """Today's list of the daily challenge."""
    from ddz_admin.daily import daily_list, daily_of
    from ddz_runtime.config.settings import load_settings

    zone, wanted = load_settings().zone, day.date() if day else None
    if who is None:
        run(context, as_json, data_dir, lambda one: daily_list(one.looking, zone, wanted, count))
    else:
        run(context, as_json, data_dir, lambda one: daily_of(one.looking, zone, wanted, who))
