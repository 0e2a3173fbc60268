"""`ddz up`: chooses how to run, and tells the person at the terminal what is going on."""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import segno
import typer

from ddz_gateway.accounts.forbidden_words import load_forbidden_words
from ddz_launcher.child import Cancelled
from ddz_launcher.console import describe_console, has_staff, with_console_settings
from ddz_launcher.daily_backups import DailyBackups
from ddz_launcher.data_folder import (
    backups_folder,
    database_file,
    keep_new_files_private,
    with_sqlite,
)
from ddz_launcher.lan import lan_address
from ddz_launcher.ports import free_port, http_url, require_free
from ddz_launcher.servers.binaries import HOW_TO_INSTALL, find_binaries
from ddz_launcher.services import CONSOLE
from ddz_launcher.stack import Stack
from ddz_launcher.stop_signals import StopSignals
from ddz_launcher.supervisor import Restart, Supervisor
from ddz_runtime.config.environment import unknown_names
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings, load_settings
from ddz_runtime.errors import StartupError

_CHECK_SECONDS = 0.1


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
    console: Annotated[bool, typer.Option(help="Run the staff's console too.")] = True,
    # For `make run`, so that a fresh clone plays on any machine.
    or_embedded: Annotated[bool, typer.Option("--or-embedded", hidden=True)] = False,
) -> None:
    """Run the whole system on this machine."""
    settings = load_settings()
    for name in unknown_names(Settings.model_fields):
        _say(f"{name} is not a setting, and is ignored.")
    # So that a bad file is told at once, not after the boot.
    load_rooms(settings.rooms_file)
    load_forbidden_words(settings.forbidden_words_file)
    settings = settings.model_copy(
        update={
            "host": "0.0.0.0" if lan else settings.host,
            "port": (settings.port if port is None else port) or free_port(),
        }
    )
    if lan and not settings.public_url and (address := lan_address()):
        settings = settings.model_copy(
            update={"public_url": f"{http_url(address, settings.port)}/"}
        )
    if console:
        settings = with_console_settings(settings)
    if embedded:
        _run_embedded(settings, lan, console, "To keep them, leave out --embedded.")
    elif or_embedded and _is_first_try_without_servers(settings, data_dir):
        _run_embedded(
            settings, lan, console, f"To keep them, install Redis and RabbitMQ: {HOW_TO_INSTALL}."
        )
    else:
        keep_new_files_private()
        if settings.database_url:
            _try_database(settings.database_url.get_secret_value(), settings.namespace)
        settings = with_sqlite(settings, database_file(data_dir, settings.namespace))
        _run_stack(Stack(settings, data_dir, {"table": table_workers, CONSOLE: console}), lan)


def _is_first_try_without_servers(settings: Settings, data_dir: Path) -> bool:
    """Whoever names a server, or has data already, wants what is played kept."""
    names_a_server = settings.redis_url or settings.amqp_url or settings.database_url
    has_data = (data_dir / "redis").exists() or any(data_dir.glob("*.sqlite3"))
    return not (names_a_server or has_data) and find_binaries() is None


def _try_database(url: str, namespace: str) -> None:
    from ddz_history.preflight import find_problem

    problem = asyncio.run(find_problem(url, namespace))
    if problem and not problem.may_pass:
        raise StartupError(f"DDZ_DATABASE_URL cannot be used: {problem.cause}")
    if problem:
        _say(
            f"The database of DDZ_DATABASE_URL cannot be reached: {problem.cause}\n"
            "Games can be played, but there is no history or leaderboard until it answers."
        )


def _run_embedded(settings: Settings, lan: bool, console: bool, advice: str) -> None:
    from ddz_launcher.embedded import run_embedded

    require_free(settings.host, settings.port)
    _say(f"Running embedded: nothing is saved, so accounts and games end with it.\n{advice}")
    for_staff = describe_console(settings, needs_admin=True) if console else ""
    run_embedded(settings, console, on_ready=lambda: _announce(settings, lan, for_staff))


def _run_stack(stack: Stack, lan: bool) -> None:
    stop = StopSignals()
    _say(f"Starting, with data and logs in {stack.data_dir}")
    try:
        stack.start(cancelled=stop.received, say=_say)
    except Cancelled:
        return
    try:
        for_staff = ""
        if stack.copies_of(CONSOLE):
            for_staff = describe_console(stack.settings, needs_admin=not has_staff(stack.settings))
        _announce(stack.settings, lan, for_staff)
        supervisor = Supervisor(stack.children)
        folder = backups_folder(stack.data_dir)
        with DailyBackups(stack.settings, folder, stack.log_folder) as backups:
            while not stop.received():
                for restart in supervisor.check():
                    _say(_describe(restart))
                for child in stack.children:
                    for notice in child.take_notices():
                        _say(notice)
                if news := backups.check():
                    _say(news)
                time.sleep(_CHECK_SECONDS)
            _say("Stopping")
    finally:
        stack.stop()


def _announce(settings: Settings, lan: bool, for_staff: str) -> None:
    if lan:
        _announce_lan(settings.port)
    ready = f"Ready at {http_url(settings.host, settings.port)} (Ctrl-C stops it)"
    _say(f"{ready}\n{for_staff}".strip())


def _announce_lan(port: int) -> None:
    address = lan_address()
    if address is None:
        _say("This machine is on no network, so no phone can reach it yet.")
        return
    url = http_url(address, port)
    # A terminal without block characters still gets the address.
    with suppress(UnicodeEncodeError):
        "▀▄█".encode(sys.stdout.encoding)
        segno.make_qr(url).terminal(compact=True, border=2)
    _say(f"Phones on this network: {url}")


def _describe(restart: Restart) -> str:
    status, child = restart.exit_status, restart.child
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    when = f" in {restart.delay_seconds:g} s" if restart.delay_seconds else ""
    return f"{child.name} {how}; restarting it{when} (see {child.log_file})"


def _say(message: str) -> None:
    # A closed terminal is no reason to end the games, or to stop them out of order.
    with suppress(OSError):
        print(message, flush=True)
