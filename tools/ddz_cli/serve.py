"""`ddz serve`: one service in the foreground, on the operator's Redis and RabbitMQ."""

from typing import Annotated

import typer

from ddz_launcher.services import ALL_SERVICES, CONSOLE, run_service
from ddz_runtime.config.settings import load_settings


def serve(
    service: Annotated[
        str, typer.Argument(help="gateway, matchmaking, table, timer, bot, archive or console.")
    ],
) -> None:
    """Run one service in the foreground."""
    known = (*ALL_SERVICES, CONSOLE)
    if service not in known:
        raise typer.BadParameter(f"{service!r} is not one of {', '.join(known)}")
    run_service(service, load_settings())
