"""All of a gateway's watchers. It asks home for the game of each one that has none."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress

from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.watching.outboxes import Outboxes
from ddz_gateway.sockets.watching.watcher import Watcher
from ddz_party_state.views import intermission
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Unwatch, Watch
from ddz_runtime.process import metrics
from ddz_runtime.process.service import Context
from ddz_store import Failed
from ddz_store.home.watching import targets
from ddz_store.home.watching.targets import Found

_ADDRESS_IS_FULL = "Too many are watching from your network's address."
_SCAN_SECONDS = 0.05
# A rematch is found well within its deal's animation.
_FIND_AGAIN_SECONDS = 0.5


class Watchers:
    def __init__(self, context: Context, channels: Channels) -> None:
        self._store, self._settings = context.store, context.settings
        self._channels = channels
        self._by_client: dict[Client, Watcher] = {}
        self._count_by_address: Counter[str] = Counter()
        self._outboxes = Outboxes()
        self._has_any = asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._outboxes.run())
            while await self._has_any.wait():
                await asyncio.sleep(_SCAN_SECONDS)
                with suppress(Unavailable):
                    await self._find_games()

    def watch(self, client: Client, request: Watch) -> bool:
        """False where it is refused at once."""
        if earlier := self._by_client.get(client):
            earlier.end()
        watcher = Watcher(client, request, self._settings, self._outboxes, on_end=self._forget)
        self._by_client[client] = watcher
        self._count_by_address[client.address] += 1
        self._has_any.set()
        metrics.WATCHERS.inc()
        if 0 < self._settings.watchers_per_address < self._count_by_address[client.address]:
            watcher.turn_away(Refusal.TOO_MANY_WATCHERS, _ADDRESS_IS_FULL)
        return client in self._by_client

    def unwatch(self, client: Client, request: Unwatch) -> None:
        watcher = self._by_client.get(client)
        if watcher and request.table in (None, watcher.table):
            watcher.end()
        self._outboxes.put(client, frames.answering(to_text(frames.Ok()), request.id))

    def take_seat(self, client: Client) -> None:
        """The client has heard the last of its watch when this returns."""
        if watcher := self._by_client.get(client):
            watcher.turn_away(Refusal.ALREADY_SEATED)
        self._outboxes.flush(client)

    def release(self, client: Client) -> None:
        """Its socket has closed."""
        if watcher := self._by_client.get(client):
            watcher.end()
        self._outboxes.discard(client)

    def _forget(self, client: Client) -> None:
        del self._by_client[client]
        self._count_by_address[client.address] -= 1
        if not self._count_by_address[client.address]:
            del self._count_by_address[client.address]
        if not self._by_client:
            self._has_any.clear()
        metrics.WATCHERS.dec()
        client.watch_ended()

    async def _find_games(self) -> None:
        # Each watcher is asked for once in a period. All of one target's share a row.
        period = asyncio.get_running_loop().time() // _FIND_AGAIN_SECONDS
        by_target = defaultdict(list)
        for watcher in self._by_client.values():
            if not watcher.channel and watcher.sought_in != period:
                watcher.sought_in = period
                by_target[watcher.target].append(watcher)
        games = await targets.find(self._store, list(by_target))
        for watchers, found in zip(by_target.values(), games, strict=True):
            self._tell(watchers, found)

    def _tell(self, watchers: list[Watcher], found: Found | Failed) -> None:
        if isinstance(found, Failed):
            found = Found(Refusal.UNKNOWN_CODE, None, None)  # Only a party's data can fail it.
        shown = found.party and intermission(found.party)
        frame = to_text(shown) if shown else None
        for watcher in [one for one in watchers if self._by_client.get(one.client) is one]:
            if found.refusal:
                watcher.turn_away(found.refusal)
            elif frame:
                watcher.show_intermission(frame)
            elif found.table and found.table > watcher.last_game:  # Ids sort by age.
                watcher.table = found.table
                self._channels.join(found.table, watcher)
