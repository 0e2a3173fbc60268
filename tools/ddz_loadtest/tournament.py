"""A load of entrants, who play one tournament to its end and follow it as the page does."""

import asyncio
import random
import time
from collections.abc import Mapping, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import Any

from ddz_loadtest.api import Api, ApiError
from ddz_loadtest.player import Player
from ddz_loadtest.results import Run
from ddz_loadtest.runner import OnSecond, run_load
from ddz_loadtest.visitor import SharedByVisitors
from ddz_loadtest.workload import TournamentLoad, Workload
from ddz_runtime.errors import StartupError

# Long enough for some entrant of each process to see when the next round is to begin.
_BREAK_SECONDS = 5
_AS_THE_PAGE_ASKS = "?rows=50&games=0"


def run_tournament(
    workload: Workload, pids: Mapping[str, Sequence[int]], on_second: OnSecond = lambda *_: None
) -> Run:
    """Its time to be seated runs from when a round was to begin until a player has their table."""
    terms = workload.tournament or TournamentLoad()
    try:
        id, token = asyncio.run(_make(workload, terms))
        # Hurrying would open the later rounds among games that no people could play.
        aimed = replace(workload, tournament=replace(terms, id=id), hurry_to_end=False)
        run = run_load(aimed, pids, on_second, Entrant)
        ended = asyncio.run(_read(workload, id, token))
    except ApiError as error:
        raise StartupError(f"cannot play a tournament: {error}") from None
    games = workload.tables * terms.rounds * terms.deals
    if (ended["state"], ended["game_count"]) != ("finished", games):
        found = f"it is {ended['state']}, with {ended['game_count']:,} of {games:,} games"
        run.timeline[max(run.timeline)].add_violation("tournament incomplete", "-", detail=found)
    return run


async def _make(workload: Workload, terms: TournamentLoad) -> tuple[str, str]:
    async with aclosing(Api(workload.urls[0], workload.key)) as api:
        token = (await api.sign_up("sim organiser"))["token"]
        body = {
            **{"name": "Load test", "room": workload.room, "size": 3 * workload.tables},
            **{"rounds": terms.rounds, "deals": terms.deals, "scoring": terms.scoring},
            "break_seconds": _BREAK_SECONDS,
        }
        return (await api.post("/api/tournaments", token, body))["id"], token


async def _read(workload: Workload, id: str, token: str) -> Any:
    async with aclosing(Api(workload.urls[0], workload.key)) as api:
        return await api.get(f"/api/tournaments/{id}?rows=0&games=0", token)


class Entrant(Player):
    def __init__(self, shared: SharedByVisitors, number: int) -> None:
        super().__init__(shared, number)
        self._path = f"/api/tournaments/{(shared.workload.tournament or TournamentLoad()).id}"
        self._is_welcomed = asyncio.Event()
        self._is_between_games = asyncio.Event()
        # By round, the Unix time at which they got its first table.
        self._seated_at: dict[int, float] = {}

    def check_not_stuck(self, now: float) -> None:
        super().check_not_stuck(now)
        starts = self._shared.round_starts
        for round in self._seated_at.keys() & starts.keys():
            self._shared.tally.seating.record((self._seated_at.pop(round) - starts[round]) * 1000)
        self._act_in_lobby()

    async def _visit(self, account: dict[str, Any]) -> None:
        following = asyncio.create_task(self._enter_and_follow())
        try:
            await super()._visit(account)
        finally:
            following.cancel()

    def _take(self, frame: dict[str, Any]) -> None:
        super()._take(frame)
        if self.state.status == "playing":
            self._is_between_games.clear()
        else:
            self._is_between_games.set()

    def _take_welcome(self, frame: dict[str, Any]) -> None:
        super()._take_welcome(frame)
        self._is_welcomed.set()

    def _note_seated(self, table: dict[str, Any]) -> None:
        if table["tournament"]["deal"] == 1:
            self._seated_at[table["tournament"]["round"]] = time.time()

    def _act_in_lobby(self) -> None:
        if self._shared.has_tournament_ended and self.state.status == "idle" and not self._done:
            self._leave()

    async def _enter_and_follow(self) -> None:
        await self._is_welcomed.wait()
        body, pause = {"entropy": random.randbytes(32).hex()}, 1.0
        # A refusal has been counted. It may be of a repeat, whose first try has worked.
        with suppress(ApiError):
            await self._call(
                "POST /api/tournaments/{id}/join",
                lambda api: api.post(f"{self._path}/join", self._token, body),
            )
        while True:
            with suppress(ApiError):
                read = await self._call(
                    "GET /api/tournaments/{id}",
                    lambda api: api.get(self._path + _AS_THE_PAGE_ASKS, self._token),
                    tries=1,
                )
                self._note_progress(read)
                pause = read["poll_ms"] / 1000
            if self._is_between_games.is_set():
                await asyncio.sleep(pause * random.uniform(0.5, 1.5))
            else:
                # The page asks once during a game, and again as it ends.
                await self._is_between_games.wait()

    def _note_progress(self, read: dict[str, Any]) -> None:
        shared = self._shared
        shared.has_tournament_ended |= bool(read["ended_at"])
        for round, at in ((1, read["started_at"]), (read["round"] + 1, read["next_round_at"])):
            if at:
                shared.round_starts[round] = at / 1000
