"""Where `ddz up` puts the console, and the link that makes its first admin."""

import asyncio
import secrets
from urllib.parse import quote

from pydantic import SecretStr

from ddz_launcher.ports import bind_error, free_port, http_url
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process.storage import open_store
from ddz_store.home.support import staff


def with_console_settings(settings: Settings) -> Settings:
    """Call it once the game's port is known."""
    key = settings.console_setup_key or SecretStr(secrets.token_hex(16))
    changes = {"console_port": _choose_port(settings), "console_setup_key": key}
    return settings.model_copy(update=changes)


def _choose_port(settings: Settings) -> int:
    host, port = settings.console_host, settings.console_port
    if "console_port" not in settings.model_fields_set:
        # Only one `ddz up` on a machine has the usual game port, so no two race for this one.
        has_usual_port = settings.port == Settings.model_fields["port"].default
        port = port if has_usual_port and bind_error(host, port) is None else 0
    port = port or free_port()
    if port == settings.port:
        raise StartupError(f"The game and the console cannot share port {port}: change one")
    if error := bind_error(host, port):
        raise StartupError(
            f"The console cannot listen on {host} port {port} ({error.strerror}): "
            "change DDZ_CONSOLE_HOST or DDZ_CONSOLE_PORT"
        )
    return port


def has_staff(settings: Settings) -> bool:
    async def ask(url: str) -> bool:
        try:
            async with open_store(url, settings) as store:
                return bool(await staff.list_all(store))
        except Unavailable:
            return False  # The link does nothing where there is staff.

    return settings.redis_url is not None and asyncio.run(
        ask(settings.redis_url.get_secret_value())
    )


def describe_console(settings: Settings, needs_admin: bool) -> str:
    url = http_url(settings.console_host, settings.console_port)
    text = f"The staff's console is at {url}"
    if needs_admin and (key := settings.console_setup_key):
        text += f"\nTo become its first admin, open {url}/#setup={quote(key.get_secret_value())}"
    return text
