"""The timer's loops are independent, so that one which fails holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.process.logs import warn_seldom
from ddz_runtime.process.retrying import RETRY_SECONDS
from ddz_store import ScriptError

HEARTBEAT_SECONDS = 0.25
CENSUS_SECONDS = 5.0
_RESTS_A_CHORE = 4

# It returns how long to wait before the next time.
Step = Callable[[], Awaitable[float]]


class Loops:
    """Repeats steps. While the deployment is at rest, each waits for the next `go_on`."""

    def __init__(self) -> None:
        self._is_resting = False
        self._may_go_on = asyncio.Event()

    def go_on(self, then_rest: bool) -> None:
        self._is_resting = then_rest
        self._may_go_on.set()
        self._may_go_on.clear()

    async def run(self, *steps: Step, chores: Sequence[Step]) -> None:
        """At rest, chores have next to nothing to do, so each waits for several `go_on`."""
        async with asyncio.TaskGroup() as tasks:
            for step in steps:
                tasks.create_task(repeat(step, partial(self._pause, 1)))
            for step in chores:
                tasks.create_task(repeat(step, partial(self._pause, _RESTS_A_CHORE)))

    async def _pause(self, rests: int, seconds: float) -> None:
        # A rest's first heartbeat must not wait, since the one before it counted for no pause.
        was_resting = self._is_resting
        await asyncio.sleep(seconds)
        for _ in range(rests):
            if seconds and was_resting and self._is_resting:
                await self._may_go_on.wait()


async def repeat(step: Step, pause: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
    while True:
        seconds = RETRY_SECONDS
        try:
            seconds = await step()
        except Unavailable:
            pass
        except ScriptError as error:
            warn_seldom("a timer's step failed", error=str(error))
        await pause(seconds)
