"""The `ddz` command. Each subcommand is the function or group of its name, in its own module."""

import errno
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Annotated

import typer

from ddz_launcher import exit_status
from ddz_runtime.errors import StartupError

COMMANDS = (
    "up",
    "serve",
    "loadtest",
    "arena",
    "export",
    "replay",
    "verify",
    "check",
    "backup",
    "restore",
    "migrate",
    "admin",
)


def build_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        # Plain tracebacks suit a log file, and show no local variable that holds a password.
        pretty_exceptions_enable=False,
        callback=_ddz,
    )
    for name in commands:
        command = resolve_name(f"ddz_cli.{name}:{name}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app


def _print_version(is_asked_for: bool) -> None:
    if is_asked_for:
        print(f"ddz {version('ddz')}")
        raise typer.Exit


def _ddz(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the release."),
    ] = False,
) -> None:
    """Online Dou Dizhu."""


def main() -> None:
    # A name may hold characters that this terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Only the subcommand that was asked for is imported, so that a service starts fast.
    asked_for = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app(asked_for or COMMANDS)(prog_name="ddz")
    except StartupError as error:
        print(error, file=sys.stderr)
        sys.exit(exit_status.STARTUP_ERROR)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        print(f"The disk is full ({error}); free some space", file=sys.stderr)
        sys.exit(exit_status.STARTUP_ERROR)
