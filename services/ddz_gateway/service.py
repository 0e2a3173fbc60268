"""The hub, with the public listener in front of it."""

import asyncio
from contextlib import suppress
from functools import partial

from ddz_gateway.http.app import http_app
from ddz_gateway.sockets.hub import Hub
from ddz_gateway.sockets.websocket import route
from ddz_protocol.public.requests import MAX_FRAME_BYTES
from ddz_runtime.http.handover import Handover
from ddz_runtime.http.listener import Listener, bind
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context

_SHUT_DOWN_SECONDS = 3


class GatewayService(Hub):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._listener: Listener | None = None

    @property
    def ready(self) -> bool:
        return self._listener is not None and self._listener.started and super().ready

    async def run(self) -> None:
        settings = self.context.settings
        bound = bind(settings.host, settings.port, "DDZ")
        log.info("listening", gateway=self.id, port=bound.getsockname()[1])
        app = http_app(self.context, self.reviews)
        self._listener = Listener(
            app,
            bound,
            ws=partial(Handover, partial(route, self), MAX_FRAME_BYTES),
            admits_socket=app.admits_socket,
        )
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(super().run())
                tasks.create_task(self._listener.listen())
        finally:
            # If Redis is away, the lease running out has the same effect a little later.
            with suppress(TimeoutError):
                await asyncio.wait_for(self.shut_down(), _SHUT_DOWN_SECONDS)
