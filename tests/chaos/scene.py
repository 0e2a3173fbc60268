"""A private deployment with a crowd at play, and the checks that hold whatever goes wrong."""

import asyncio
import os
import re
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from time import monotonic

import httpx

from ddz_client import move_of
from ddz_launcher.child import wait_until_ready
from ddz_runtime.config.settings import Settings
from ddz_store import Store
from ddz_store.audit import audit
from ddz_store.connection import connect
from tests.chaos.crowd import Crowd
from tests.chaos.entrants import Entrants
from tests.chaos.layouts import WiredStack, one_of_each
from tests.chaos.witness import Seen
from tests.engine.games import replay

_PATIENCE_SECONDS = 90
_EVENT_OF = {"bid": "bid", "play": "played", "pass": "passed"}


class Scene:
    def __init__(self, layout, stack, crowd, http):
        self.layout = layout
        self.stack = stack
        self.crowd = crowd
        self.testimony = crowd.testimony
        self._http = http
        self._sleepers_have_moved = False
        self._records = {}
        self.tournaments = []

    @property
    def probe(self):
        return self.layout.redis.probe(self.stack.settings.namespace)

    def part(self, name):
        """The processes of "rabbitmq", "redis" or a service."""
        servers = {"redis": self.layout.redis.nodes, "rabbitmq": self.layout.brokers}
        return servers.get(name) or self.stack.copies_of(name)

    async def status(self, service, probe):
        return (await self._http.get(f"{service.ops_url}/{probe}")).status_code

    async def until_status(self, service, probe, wanted):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while await self.status(service, probe) != wanted:  # noqa: ASYNC110 (another process)
                await asyncio.sleep(0.1)

    async def metric(self, service, name):
        page = (await self._http.get(f"{service.ops_url}/metrics")).text
        return float(re.search(rf"^{name} (\S+)", page, re.M)[1])

    async def busiest_gateway(self):
        sockets = {one: await self.metric(one, "ddz_sockets") for one in self.part("gateway")}
        return max(sockets, key=sockets.get)

    def count_lost_sign_ups(self):
        lost = {one for one in self.testimony.signed_up if not self.probe.player(one).fields()}
        self.testimony.signed_up -= lost
        self.testimony.lose("sign-ups", len(lost))

    @property
    def seen(self):
        return self.testimony.seen

    async def until(self, condition, what):
        deadline = monotonic() + _PATIENCE_SECONDS
        while not condition():
            self.crowd.raise_failures()
            assert monotonic() < deadline, f"gave up waiting until {what}"
            await asyncio.sleep(0.02)

    async def kill(self, *children):
        for child in children:
            os.kill(child.pid, signal.SIGKILL)
        await asyncio.gather(*(asyncio.to_thread(child.kill) for child in children))

    async def revive(self, *children):
        """Start them, and return once they are ready."""
        for child in children:
            await asyncio.to_thread(child.launch)
        await asyncio.to_thread(wait_until_ready, children)

    async def revive_in_turn(self, children):
        """Several Pythons that start at once take the cores from the games that are being timed."""
        for child in children:
            await self.revive(child)

    def note_return(self):
        self.seen.back_at = monotonic()

    @contextmanager
    def frozen(self, *children):
        for child in children:
            os.kill(child.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            for child in children:
                os.kill(child.pid, signal.SIGCONT)

    async def every_table_moves(self, sleepers=True):
        """Sleepers' tables move only when a clock runs out, which takes a whole turn."""
        since, present = monotonic(), self.crowd.present
        tables = {m.table.id for m in present if m.table and (sleepers or m.kind != "sleeper")}
        self._sleepers_have_moved |= sleepers

        def stuck():
            heard_at = self.testimony.heard_at
            return [table for table in tables & self.crowd.tables if heard_at.get(table, 0) < since]

        await self.until(lambda: not stuck(), "every table has moved")

    async def suffer(self, fault):
        """Run one fault, and return what was seen of it."""
        seen = self.testimony.seen = Seen()
        self._sleepers_have_moved = False
        await fault(self)
        await self.every_table_moves(sleepers=not self._sleepers_have_moved)
        self.crowd.raise_failures()
        assert [child.name for child in self.stack.children if not child.running] == []
        assert not seen.lost_turns, f"a player lost a turn to our fault: {seen.lost_turns}"
        assert not seen.counts["put on autoplay"], "a player was put on autoplay"
        await self.assert_audit_is_clean()
        return seen

    async def assert_audit_is_clean(self):
        # Connected afresh, as `ddz check` is: an older connection may lead to a demoted node.
        async with Store(connect(self.layout.redis_url), self.stack.settings.namespace) as store:
            found = await audit(store)
        assert not found.problems, found.problems
        return found

    def collect_records(self):
        """All that have been filed. Call it around a fault in which Redis gives some up."""
        probe = self.probe
        new = set(probe.games()) - self._records.keys()
        self._records |= {table: probe.record(table) for table in new}
        return self._records

    async def settle_up(self):
        """Let every game end, check the whole promise, and return (games, answered moves)."""
        self.crowd.going_home, probe = True, self.probe
        deadline = monotonic() + _PATIENCE_SECONDS
        while self.crowd.present or probe.live_tables() or probe.due_tournaments():
            assert monotonic() < deadline, "a game did not end"
            await self.crowd.leave_queues()
            await asyncio.sleep(0.1)
        self.crowd.raise_failures()
        assert (await self.assert_audit_is_clean()).live_tables == 0

        records = self.collect_records()
        assert len(records) == probe.tables_opened(), "a game has no record"
        if self.testimony.may_lose:
            return len(records), 0
        for entrants in self.tournaments:
            await entrants.check(records)
        self._check_answered_moves(records)
        self.count_lost_sign_ups()
        for table, result in self.testimony.results.items():
            kept = records[table]
            assert (kept["reason"], kept["scores"]) == (result["reason"], result["scores"]), table
        winnings = _winnings(records.values())
        for member in self.crowd.members:
            balance = probe.balance(member.id)
            assert balance == 10_000 + winnings[member.name], f"{member.name} was paid wrongly"
        return len(records), len(self.testimony.answered)

    def _check_answered_moves(self, records):
        for (table, turn), move in self.testimony.answered.items():
            if records[table]["reason"] != "aborted":
                kept = records[table]["history"][turn]
                assert kept["type"] == _EVENT_OF[move["type"]], (move, kept)
                assert kept.get("amount") == move.get("amount"), (move, kept)
                assert set(kept.get("cards", ())) == set(move.get("cards", ())), (move, kept)


def _winnings(records):
    winnings = Counter()
    for record in records:
        if record["reason"] != "aborted":
            moves = map(move_of, record["history"])
            scores = replay(record["deck"], record["cut"], record["bids"], moves).result().scores
            for seat, score in zip(record["seats"], scores, strict=True):
                winnings[seat["name"]] += 0 if record["practice"] else score
    return winnings


@asynccontextmanager
async def staged(
    folder,
    servers=one_of_each,
    *,
    tables,
    think_seconds,
    sleeping=0,
    practising=0,
    rounds=0,
    **settings,
):
    """Two of every service on a layout of private servers, with `tables` in play in all.

    With `rounds`, a tournament of each scoring is played beside those.
    """
    settings = Settings(port=0, signups_per_minute=0, frames_per_second=0, **settings)
    async with AsyncExitStack() as to_close:
        layout = await to_close.enter_async_context(servers(folder / "servers"))
        stack = WiredStack(settings, folder, layout)
        await stack.lay_links(to_close)
        await asyncio.to_thread(stack.start)
        to_close.callback(stack.stop)
        for service in stack.services:
            to_close.callback(service.kill)
        crowd = Crowd(stack.gateway_urls, think_seconds, settings.bot_delay_seconds)
        to_close.push_async_callback(crowd.close)
        http = await to_close.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=30))
        scene = Scene(layout, stack, crowd, http)
        await crowd.add("player", 3 * (tables - sleeping - practising))
        await crowd.add("practiser", practising)
        for _ in range(sleeping):
            # Apart, so that some clock is always about to run out.
            await crowd.add("sleeper", 3)
            await asyncio.sleep(settings.bid_seconds / sleeping)
        for scoring in ("chips", "duplicate") if rounds else ():
            scene.tournaments.append(entrants := Entrants(crowd, stack.gateway_urls))
            to_close.push_async_callback(entrants.close)
            await entrants.begin(scoring, rounds)
        await scene.until(lambda: len(crowd.tables) >= 0.9 * tables, "the tables are seated")
        yield scene
