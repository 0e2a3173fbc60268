"""The services by name, and how one of them runs in this process on real servers."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError

if TYPE_CHECKING:
    from ddz_runtime.process.service import Service

SERVICES = ("gateway", "matchmaking", "table", "timer", "bot")
ALL_SERVICES = (*SERVICES, "archive")
# For staff. It takes no part in any game, and runs only where it is asked for.
CONSOLE = "console"
_CONSOLES_QUERY_SECONDS = 10


def services_for(settings: Settings) -> tuple[str, ...]:
    """Play needs five. The archive runs only where there is a database."""
    return ALL_SERVICES if settings.database_url else SERVICES


def service_class(name: str) -> type["Service"]:
    """Imported on demand, so that a process loads only the service that it runs."""
    found: type[Service] = resolve_name(f"ddz_{name}.service:{name.title()}Service")
    return found


def run_service(name: str, settings: Settings) -> None:
    from ddz_runtime.bus.amqp import AmqpBus
    from ddz_runtime.bus.memory import MemoryBus
    from ddz_runtime.config.environment import unknown_names
    from ddz_runtime.config.rooms import load_rooms
    from ddz_runtime.process.lifecycle import Host
    from ddz_runtime.process.logs import configure_logs, log
    from ddz_runtime.process.service import Context
    from ddz_runtime.process.storage import open_history, open_store

    # These two send and take no message, so they work on while the broker is away.
    uses_broker = name not in ("archive", CONSOLE)
    needed = {"DDZ_REDIS_URL": settings.redis_url}
    if uses_broker:
        needed["DDZ_AMQP_URL"] = settings.amqp_url
    if name == "archive":
        needed["DDZ_DATABASE_URL"] = settings.database_url
    urls = {variable: url.get_secret_value() for variable, url in needed.items() if url}
    if len(urls) < len(needed):
        raise StartupError(
            f"ddz serve needs {' and '.join(needed)}; "
            "set what is missing, or run `ddz up`, which starts its own servers"
        )
    configure_logs(name, settings.log_level)
    for unknown in unknown_names(Settings.model_fields):
        log.warning("this variable is not a setting, and is ignored", variable=unknown)
    history = None
    if settings.database_url and name in ("gateway", "archive", CONSOLE):
        # The console's search for suspects reads a week's games.
        patience = [_CONSOLES_QUERY_SECONDS] if name == CONSOLE else []
        history = open_history(settings.database_url.get_secret_value(), settings, *patience)
    context = Context(
        settings,
        load_rooms(settings.rooms_file),
        open_store(urls["DDZ_REDIS_URL"], settings, writes_when_full=True),
        AmqpBus(urls["DDZ_AMQP_URL"], settings.namespace) if uses_broker else MemoryBus(),
        history=history,
    )
    Host(context, [service_class(name)]).run_until_signal()
