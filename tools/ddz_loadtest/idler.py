"""Somebody who only has the lobby open. It asks what the page asks, and as often."""

import asyncio
import random
from contextlib import suppress
from itertools import count
from typing import Any

from ddz_loadtest.api import ApiError
from ddz_loadtest.visitor import Visitor

# As the page does.
_POLL_SECONDS = 2
_POLLS_A_PROFILE = 5


class Idler(Visitor):
    async def _visit(self, account: dict[str, Any]) -> None:
        polling = asyncio.create_task(self._poll())
        try:
            await super()._visit(account)
        finally:
            polling.cancel()

    async def _poll(self) -> None:
        await asyncio.sleep(random.uniform(0, _POLL_SECONDS))
        for poll in count(random.randrange(_POLLS_A_PROFILE)):
            pause = asyncio.get_running_loop().time() + _POLL_SECONDS
            if self._socket:
                with suppress(ApiError):
                    await self._get("/api/rooms", tries=1)
                    if poll % _POLLS_A_PROFILE == 0:
                        await self._get("/api/me", tries=1)
            await asyncio.sleep(pause - asyncio.get_running_loop().time())
