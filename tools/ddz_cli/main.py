"""The `ddz` command. Each subcommand imports its own code, so that a service starts fast."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ddz_cli import exit_status
from ddz_runtime.errors import StartupError

app = typer.Typer(
    help="Online Dou Dizhu.",
    no_args_is_help=True,
    add_completion=False,
    # Plain tracebacks suit a log file, and show no local variable that holds a password.
    pretty_exceptions_enable=False,
)


@app.command()
def up(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, show_default="DDZ_PORT, or 8000", help="0 picks a free one."
        ),
    ] = None,
    data_dir: Annotated[Path, typer.Option(help="Where data and logs are kept.")] = Path(".ddz"),
    table_workers: Annotated[int, typer.Option(min=1, max=64, help="Table processes.")] = 1,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    embedded: Annotated[
        bool, typer.Option("--embedded", help="One process and no servers; nothing is saved.")
    ] = False,
) -> None:
    """Run the whole system on this machine."""
    from ddz_cli.up import run_up

    run_up(port=port, data_dir=data_dir, table_workers=table_workers, lan=lan, embedded=embedded)


@app.command()
def serve(
    service: Annotated[str, typer.Argument(help="gateway, matchmaking, table, timer or bot.")],
) -> None:
    """Run one service in the foreground."""
    from ddz_cli.serve import SERVICES, serve
    from ddz_runtime.settings import load_settings

    if service not in SERVICES:
        raise typer.BadParameter(f"{service!r} is not one of {', '.join(SERVICES)}")
    serve(service, load_settings())


@app.command()
def check(
    data_dir: Annotated[
        Path, typer.Option(help="That of a running `ddz up`, where DDZ_REDIS_URL is not set.")
    ] = Path(".ddz"),
) -> None:
    """Audit a live Redis: chips add up, seats have tables, tables are due."""
    from ddz_cli.check import run_check

    if not run_check(data_dir):
        raise typer.Exit(1)


def main() -> None:
    try:
        app(prog_name="ddz")
    except StartupError as error:
        print(error, file=sys.stderr)
        sys.exit(exit_status.STARTUP_ERROR)
