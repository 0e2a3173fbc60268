"""A whole deployment: processes that can be killed or frozen between any two steps."""

import asyncio
import functools
import inspect
import json
from random import Random

from ddz_gateway.accounts.accounts import Accounts
from ddz_gateway.sockets.hub import Hub
from ddz_launcher.services import service_class
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import watch_store
from ddz_store import Store
from tests.harness.probe import Probe
from tests.sim import clock
from tests.sim.broker import Broker, BrokerLink
from tests.sim.database import Database, SimulatedServers
from tests.sim.player import Player

_STEP_SECONDS = 0.0005
KINDS = ("gateway", "gateway", "table", "table", "matchmaking", "timer", "bot")


class Process:
    def __init__(self, world, kind):
        self.kind = kind
        self.alive = True
        self.was_frozen = False
        self.cut_since = None
        self.wires = {}
        self.thawed = asyncio.Event()
        self.thawed.set()
        self._world = world
        context = world.context(self._step)
        # A gateway runs without its listener: players are wired straight to its hub.
        self.service = Hub(context) if kind == "gateway" else service_class(kind)(context)
        self.links = {"redis": context.store.servers, "broker": context.bus}
        self.task = asyncio.create_task(self._run(context.store))

    async def _run(self, store):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(watch_store(store))
            tasks.create_task(self.service.run())

    def kill(self):
        self.alive = False
        self.task.cancel()
        for wire in list(self.wires):
            wire.cut()

    def freeze(self):
        self.was_frozen = True
        self.thawed.clear()

    async def _step(self, name):
        delay = self._world.on_step(self, name) if self.alive else None
        await asyncio.sleep(delay or _STEP_SECONDS)
        await self.thawed.wait()
        if not self.alive:
            raise asyncio.CancelledError


class World:
    def __init__(self, seed=0, **settings):
        self.seed = seed
        self.random = Random(seed)
        self.settings = Settings(signups_per_minute=0, frames_per_second=0, **settings)
        self.rooms = load_rooms(None)
        self.broker = Broker()
        self.database = Database()
        self.probe = Probe(lambda tag: self.database.primaries[tag].redis, self.settings.namespace)
        # Called at each step of each process; it may return a longer time for the step to take.
        self.on_step = lambda process, name: None
        self.processes = []
        self.players = []
        self.visitors = []

    async def __aenter__(self):
        for kind in KINDS:
            self.start(kind)
        await self.until(self.probe.has_had_heartbeat)
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            process.kill()
        await asyncio.wait([process.task for process in self.processes])
        self.raise_failures()

    def context(self, step):
        servers = SimulatedServers(self.database, step, self.settings.redis_replicas)
        store = Store(servers, self.settings.namespace)
        random = Random(self.random.random())
        return Context(self.settings, self.rooms, store, BrokerLink(self.broker, step), random)

    def outside(self):
        """A context for the test's own use, whose steps never fail."""
        return self.context(lambda _name: asyncio.sleep(0))

    def start(self, kind):
        self.processes.append(Process(self, kind))
        return self.processes[-1]

    def all(self, kind):
        return [process for process in self.processes if process.kind == kind and process.alive]

    def kill_all(self, kind):
        for process in self.all(kind):
            process.kill()

    def restart_workers(self, **settings):
        self.settings = self.settings.model_copy(update=settings)
        for worker in self.all("table"):
            worker.kill()
            self.start("table")

    def kill_once_at(self, step, when=lambda: True):
        def on_step(process, name):
            if name == step and when():
                self.on_step = lambda process, name: None
                process.kill()

        self.on_step = on_step

    def delay_once(self, step, seconds, whose):
        def on_step(process, name):
            if name == step and process is whose:
                self.on_step = lambda process, name: None
                return seconds
            return None

        self.on_step = on_step

    async def sign_up(self, kind=Player, **options):
        name = f"player {len(self.players)}"
        player_id, token = await Accounts(self.outside()).sign_up(name, "")
        self.players.append(kind(self, player_id, token, **options))
        return self.players[-1]

    @property
    def clients(self):
        return self.players + self.visitors

    def let_in_visitor(self, kind=Player):
        """A client with no account, which can only watch."""
        self.visitors.append(kind(self, f"visitor {len(self.visitors)}", None))
        return self.visitors[-1]

    async def until(self, condition, seconds=60):
        deadline = clock.now() + seconds
        while not condition():
            self.raise_failures()
            assert clock.now() < deadline, f"still not so after {seconds} s"
            await asyncio.sleep(0.01)

    def raise_failures(self):
        for process in self.processes:
            if process.task.done() and not process.task.cancelled():
                process.task.result()
        for client in self.clients:
            if client.failure:
                raise client.failure

    def balance(self, player):
        return self.probe.balance(player.id)

    def record(self, table):
        return self.probe.record(table)

    def dead_letters(self):
        bodies = self.broker.queues["dead-letters"]
        return [json.loads(line) for body in bodies for line in body.splitlines()]


def simulated(**settings):
    """Makes a test of an `async def` whose first parameter is a started `World`."""

    def decorate(scenario):
        @functools.wraps(scenario)
        def test(**parameters):
            async def main():
                async with World(**settings) as world:
                    await scenario(world, **parameters)

            clock.run(main())

        signature = inspect.signature(scenario)
        test.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
        del test.__wrapped__  # Or pytest would take it for a coroutine.
        return test

    return decorate
