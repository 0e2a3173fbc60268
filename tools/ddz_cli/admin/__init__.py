"""The `ddz admin` commands."""

import typer

from ddz_cli.admin import club, daily, games, notices, players, statistics, tournaments
from ddz_cli.admin.running import AsJson

admin = typer.Typer(help="Look at players and tables, and put things right.", no_args_is_help=True)
for _group in (players, games, notices, statistics, daily, tournaments, club):
    admin.add_typer(_group.commands)


@admin.callback()
def _options(context: typer.Context, as_json: AsJson = False) -> None:
    context.obj = as_json  # So that it may come before the command as well as after.
