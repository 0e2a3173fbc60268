"""The services by name, and how one of them runs in this process on real servers."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError

if TYPE_CHECKING:
    from ddz_runtime.process.service import Service

SERVICES = ("gateway", "matchmaking", "table", "timer", "bot")
ALL_SERVICES = (*SERVICES, "archive")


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

    is_archive = name == "archive"
    other, other_url = (
        ("DDZ_DATABASE_URL", settings.database_url)
        if is_archive
        else ("DDZ_AMQP_URL", settings.amqp_url)
    )
    if settings.redis_url is None or other_url is None:
        raise StartupError(
            f"ddz serve needs DDZ_REDIS_URL and {other}; "
            "set both, or run `ddz up`, which starts its own servers"
        )
    configure_logs(name, settings.log_level)
    for unknown in unknown_names(Settings.model_fields):
        log.warning("this variable is not a setting, and is ignored", variable=unknown)
    database_url = settings.database_url if name in ("gateway", "archive") else None
    context = Context(
        settings,
        load_rooms(settings.rooms_file),
        open_store(settings.redis_url.get_secret_value(), settings, writes_when_full=True),
        # The archive sends and takes no message, so it works on while the broker is away.
        MemoryBus() if is_archive else AmqpBus(other_url.get_secret_value(), settings.namespace),
        history=open_history(database_url.get_secret_value(), settings) if database_url else None,
    )
    Host(context, [service_class(name)]).run_until_signal()
