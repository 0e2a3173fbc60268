"""What every simulated person does: sign up, keep a socket open, and call the HTTP API."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any

from ddz_client.patience import OpeningLimit, Patience
from ddz_loadtest.api import Api, ApiError
from ddz_loadtest.game_socket import GameSocket
from ddz_loadtest.pacing import Pacing
from ddz_loadtest.results import Tally
from ddz_loadtest.workload import Workload

RETRY_SECONDS = 1
# Within the default grace, so that the player and not autoplay goes on with the hand.
_AWAY_SECONDS = (1, 3)
# Long enough for a rollout or a failover, and short of the minute that a game's record lasts.
_HTTP_TRIES = 20
_PASSING_FAULTS = ("unreachable", "unavailable")


class SharedByVisitors:
    """What the simulated people of one process share."""

    def __init__(self, workload: Workload, start: float) -> None:
        self.workload = workload
        self.apis = [Api(url, workload.key) for url in workload.urls]
        self.pacing = Pacing(workload, start)
        self.patience = Patience()
        self.tally = Tally()
        self.winding_down = False
        # Of a tournament: the Unix time at which each round was to begin, and whether it has ended.
        self.round_starts: dict[int, float] = {}
        self.has_tournament_ended = False


class Visitor:
    def __init__(self, shared: SharedByVisitors, number: int) -> None:
        self._shared = shared
        self._number = self._gateway = number
        self._socket: GameSocket | None = None
        self._id = self._token = ""
        self._connected_at = 0.0
        self._away = self._done = False
        self._opening = OpeningLimit()
        self._retry_delays = shared.patience.retry_delays()

    @property
    def holds_table(self) -> bool:
        """True for one player of each table, whichever processes the three are in."""
        return False

    async def live(self) -> None:
        try:
            account = await self._call(
                "POST /api/players", lambda api: api.sign_up(f"sim {self._number}")
            )
            self._id, self._token = account["id"], account["token"]
            await self._visit(account)
        except ApiError:
            pass  # It has been counted.

    def wind_down(self) -> None:
        self._leave()

    def check_not_stuck(self, now: float) -> None:
        """Called once a second."""

    def report_unfinished(self) -> None:
        """Called if the visit has not ended when the run's time is up."""
        self._shared.tally.add_violation("game never ended", self._id)

    async def _visit(self, account: dict[str, Any]) -> None:
        while not self._done:
            await self._stay_connected()

    def _take(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "welcome":
            self._shared.tally.answered("hello", (perf_counter() - self._connected_at) * 1000)
            self._retry_delays = self._shared.patience.retry_delays()

    async def _stay_connected(self) -> None:
        urls = self._shared.workload.urls
        socket = GameSocket(urls[self._gateway % len(urls)], self._take, self._shared.workload.key)
        self._connected_at = perf_counter()
        was_silent = False
        try:
            async with self._opening.attempt() as seconds:
                await socket.open(seconds)
            if self._done:
                socket.cut()
            self._socket = socket
            socket.send({"type": "hello", "token": self._token})
            socket.keep_alive(self._shared.patience)
            await socket.closed.wait()
            self._opening.note_end_of_socket(socket.went_silent, socket.close_code)
        except OSError as failure:
            was_silent = isinstance(failure, TimeoutError)
            self._shared.tally.requests["hello"].failed += 1
        self._socket = None
        if self._done:
            return
        if self._away:
            self._away = False
            await asyncio.sleep(random.uniform(*_AWAY_SECONDS))
            return
        self._shared.tally.errors["socket lost"] += 1
        self._gateway += 1
        if not was_silent:
            await asyncio.sleep(next(self._retry_delays))

    def _drop(self) -> None:
        self._away = True
        if self._socket:
            self._socket.cut()

    def _leave(self) -> None:
        self._done = True
        self._drop()

    async def _get(self, path: str, tries: int = _HTTP_TRIES) -> Any:
        return await self._call(f"GET {path}", lambda api: api.get(path, self._token), tries)

    async def _call(
        self, request: str, send: Callable[[Api], Awaitable[Any]], tries: int = _HTTP_TRIES
    ) -> Any:
        """Counts each failed try, and raises `ApiError` for the last."""
        shared, failures = self._shared, 0
        while True:
            began = perf_counter()
            try:
                reply = await send(shared.apis[(self._gateway + failures) % len(shared.apis)])
            except ApiError as error:
                shared.tally.refused(request, f"http {error.code}")
                failures += 1
                if failures == tries or error.code not in _PASSING_FAULTS:
                    raise
                await asyncio.sleep(RETRY_SECONDS)
            else:
                shared.tally.answered(request, (perf_counter() - began) * 1000)
                return reply
