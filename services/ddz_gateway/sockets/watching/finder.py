"""Asks home which game each watcher is to see, and goes on asking while none is on."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from ddz_gateway.sockets.watching.watcher import Watcher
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


class Finder:
    def __init__(self, store: Store, enter_game: Callable[[Watcher], None]) -> None:
        self._store = store
        self._enter_game = enter_game
        # Dicts as ordered sets. The second has those that home has not been asked about.
        self._watchers: dict[Watcher, None] = {}
        self._new: dict[Watcher, None] = {}
        self._has_new = asyncio.Event()

    def add(self, watcher: Watcher, at_once: bool) -> None:
        watcher.move_to(self)
        self._watchers[watcher] = None
        if at_once:
            self._new[watcher] = None
        self._has_new.set()

    def remove(self, watcher: Watcher) -> None:
        del self._watchers[watcher]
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

    async def _find(self, watchers: list[Watcher]) -> None:
        by_target = defaultdict(list)
        for watcher in watchers:
            by_target[_target_of(watcher)].append(watcher)
        for batch in in_batches(list(by_target)):
            for target, found in zip(batch, await targets.find(self._store, batch), strict=True):
                self._tell([one for one in by_target[target] if one.place is self], found)

    def _tell(self, watchers: list[Watcher], found: Found | Failed) -> None:
        if isinstance(found, Failed):
            found = Found(Refusal.UNKNOWN_CODE, None, None)  # Only a party's data can fail it.
        shown = found.party and intermission(found.party)
        frame = shown and to_text(shown)
        for watcher in watchers:
            if found.refusal:
                watcher.turn_away(found.refusal, "gone")
            elif frame:
                watcher.show_intermission(frame)
            elif found.table and found.table > watcher.last_game:
                watcher.table = found.table
                self._enter_game(watcher)


def _target_of(watcher: Watcher) -> Target:
    if watcher.code is None:
        return Target(watcher.table, is_code=False, address=None)
    address = (watcher.address or "unknown") if watcher.unanswered else None
    return Target(watcher.code, is_code=True, address=address)
