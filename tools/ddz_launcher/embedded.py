"""`ddz up --embedded`: the same services and Lua in one process, with nothing saved."""

from collections.abc import Callable

from pydantic import SecretStr

from ddz_launcher.services import ALL_SERVICES, CONSOLE, service_class
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.lifecycle import Host
from ddz_runtime.process.logs import configure_logs
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import open_history
from ddz_store import Store
from ddz_store.connection import in_memory

_IN_MEMORY = "sqlite:///:memory:"


def run_embedded(settings: Settings, with_console: bool, on_ready: Callable[[], None]) -> None:
    # The terminal is a player's here, so it shows the URL and not the routine log.
    asked_for_level = "log_level" in settings.model_fields_set
    configure_logs("embedded", settings.log_level if asked_for_level else "warning")
    settings = settings.model_copy(update={"database_url": SecretStr(_IN_MEMORY)})
    history = open_history(_IN_MEMORY, settings)
    store = Store(in_memory(), settings.namespace)
    rooms = load_rooms(settings.rooms_file)
    context = Context(settings, rooms, store, MemoryBus(), history=history, nothing_is_saved=True)
    names = [*ALL_SERVICES, CONSOLE] if with_console else ALL_SERVICES
    Host(context, [service_class(name) for name in names]).run_until_signal(on_ready)
