"""Asks home which game each watcher is to see, and goes on asking while none is on."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Protocol

from ddz_party_state.views import intermission
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_runtime.bus.queues import in_batches
from ddz_store import Failed, Store
from ddz_store.home.watching import targets
from ddz_store.home.watching.targets import Found, Target

_GATHER_SECONDS = 0.02
# A rematch is found well within its deal's animation.
_ASK_AGAIN_SECONDS = 0.5


class Seeker(Protocol):
    @property
    def target(self) -> Target: ...
    def turn_away(self, refusal: Refusal) -> None: ...
    def show_intermission(self, frame: str) -> None: ...
    def enter_game(self, table: str) -> None: ...


class Finder:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Dicts as ordered sets. The second has those that home has not been asked about.
        self._watchers: dict[Seeker, None] = {}
        self._new: dict[Seeker, None] = {}
        self._has_new = asyncio.Event()

    def add(self, watcher: Seeker, at_once: bool) -> None:
        self._watchers[watcher] = None
        if at_once:
            self._new[watcher] = None
        self._has_new.set()

    def remove(self, watcher: Seeker) -> None:
        self._watchers.pop(watcher, None)
        self._new.pop(watcher, None)

    async def run(self) -> None:
        clock, ask_all_at = asyncio.get_running_loop().time, 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(ask_all_at if self._watchers else None):
                    await self._has_new.wait()
            await asyncio.sleep(_GATHER_SECONDS)
            due, self._new = self._new, {}
            self._has_new.clear()
            if clock() >= ask_all_at:
                due, ask_all_at = self._watchers, clock() + _ASK_AGAIN_SECONDS
            with suppress(Unavailable):
                await self._find(list(due))

    async def _find(self, watchers: list[Seeker]) -> None:
        by_target = defaultdict(list)
        for watcher in watchers:
            by_target[watcher.target].append(watcher)
        for batch in in_batches(list(by_target)):
            for target, found in zip(batch, await targets.find(self._store, batch), strict=True):
                _tell([one for one in by_target[target] if one in self._watchers], found)


def _tell(watchers: list[Seeker], found: Found | Failed) -> None:
    if isinstance(found, Failed):
        found = Found(Refusal.UNKNOWN_CODE, None, None)  # Only a party's data can fail it.
    shown = found.party and intermission(found.party)
    frame = to_text(shown) if shown else None
    for watcher in watchers:
        if found.refusal:
            watcher.turn_away(found.refusal)
        elif frame:
            watcher.show_intermission(frame)
        elif found.table:
            watcher.enter_game(found.table)
