"""Wires the console to its own listener."""

from ddz_console.app import console_app
from ddz_runtime.http.listener import Listener, bind
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context, Service


class ConsoleService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._listener: Listener | None = None

    @property
    def ready(self) -> bool:
        return self._listener is not None and self._listener.started

    async def run(self) -> None:
        settings = self.context.settings
        bound = bind(settings.console_host, settings.console_port, "DDZ_CONSOLE")
        log.info("listening", port=bound.getsockname()[1])
        self._listener = Listener(console_app(self.context), bound)
        await self._listener.listen()
