"""One `ddz serve` as a child process."""

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import ClientError, ClientTimeout, request
from pydantic import SecretStr

from ddz_launcher import exit_status
from ddz_launcher.child import Child
from ddz_launcher.ports import http_url
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError

# -P: a file in the current folder must not stand in for one of our imports.
DDZ = (sys.executable, "-P", "-m", "ddz_cli")


class ServiceProcess(Child):
    def __init__(self, service: str, settings: Settings, *, name: str, log_folder: Path) -> None:
        self.service = service
        self.settings = settings
        self.ops_url = http_url(settings.ops_host, settings.ops_port)
        super().__init__(
            name,
            [*DDZ, "serve", service],
            log_folder=log_folder,
            environment=environment_of(settings),
        )

    def is_ready(self) -> bool:
        # In a thread, since the caller's may be running an event loop already.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, _answers(f"{self.ops_url}/readyz")).result()

    @property
    def needs_operator(self) -> bool:
        return self.exit_status == exit_status.STARTUP_ERROR

    def failure(self) -> StartupError:
        return StartupError(self.last_line()) if self.needs_operator else super().failure()


async def _answers(url: str) -> bool:
    try:
        async with request("GET", url, timeout=ClientTimeout(total=1)) as response:
            return response.ok
    except (ClientError, OSError):
        return False


def environment_of(settings: Settings) -> dict[str, str]:
    """Our own environment, changed so that the child reads exactly `settings` from it."""
    environment = {
        name: value for name, value in os.environ.items() if not name.upper().startswith("DDZ_")
    }
    for field, value in settings.model_dump(mode="json", exclude_none=True).items():
        if isinstance(secret := getattr(settings, field), SecretStr):
            value = secret.get_secret_value()
        environment[f"DDZ_{field.upper()}"] = value if isinstance(value, str) else json.dumps(value)
    return environment
