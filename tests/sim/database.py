"""fakeredis, running the real Lua, behind links that can fail before or after a script runs.

Home and each shard have a fakeredis of their own, so a script that crossed would find nothing.
fakeredis has no replicas, so they are modelled. They hold everything until they are cut off; from
then on a WAIT after any write fails, and a failover goes back to what they had.
"""

import asyncio
import time
from collections import Counter, defaultdict
from copy import deepcopy
from functools import cache
from types import SimpleNamespace

from fakeredis import FakeRedis, FakeServer
from redis import exceptions

from ddz_store.calls import LUA_FUNCTIONS
from ddz_store.connection import Options, Servers
from ddz_store.shard import tables
from ddz_store.tags import HOME_TAG, shard_tag


class Primary:
    def __init__(self):
        self.up = True
        self._server = server = FakeServer()
        self.redis = FakeRedis(server=server, decode_responses=True, protocol=2)
        self.redis.eval("return 1", 0)
        self._socket = server._lua_current_socket[0]
        server._lua_runtime = _CompilingOnce(server._lua_runtime)
        self.written_keys = []
        # Kept beside fakeredis, where they would be a third of a run's cost.
        self.fences = Counter()
        self.replica = None
        self._keys = server.dbs[0]
        self._keys.notify_watch = self.written_keys.append
        # Those that a failover has made void are taken off this list.
        self.scripts_run = []

    def run(self, source, *arguments):
        """As `redis.eval`, without the round trip through a client, which doubles its cost."""
        self._keys.time = time.time()
        with self._server.lock:
            reply = self._socket.eval(source.encode(), 1, *(str(one).encode() for one in arguments))
        return _decoded(reply)

    def read(self, key, names):
        try:
            return self.redis.hmget(key, names)
        except exceptions.ResponseError as refusal:
            return refusal

    def cut_off_replicas(self):
        self.replica = deepcopy(dict(self._keys)), self.fences.copy(), len(self.scripts_run)

    def reconnect_replicas(self):
        self.replica = None

    def fail_over(self):
        (keys, self.fences, scripts), self.replica = self.replica, None
        self._keys.clear()
        self._keys.update(keys)
        del self.scripts_run[scripts:]


def _decoded(reply):
    if isinstance(reply, list):
        return list(map(_decoded, reply))
    return reply.decode() if isinstance(reply, bytes) else reply


class _CompilingOnce:
    """fakeredis compiles a script, and collects all garbage, at every call."""

    def __init__(self, runtime):
        self._runtime = runtime
        self._compile = cache(runtime.compile)

    def execute(self, source):
        return None if source == "collectgarbage()" else self._compile(source)()

    def __getattr__(self, name):
        setattr(self, name, getattr(self._runtime, name))
        return getattr(self, name)


class Database:
    def __init__(self):
        self.up = True
        self.primaries = defaultdict(Primary)
        self.home = self.primaries[HOME_TAG]
        # These let a test take a guard out, to show that it is needed.
        self.rewrite = lambda source: source
        self.must_wait_for = lambda written_keys: bool(written_keys)
        # Called as each script ends, even where its caller will never hear the reply. What it
        # returns is added to the primary's `scripts_run`.
        self.on_script = lambda link, name, arguments, reply: None
        # Called with each table's fields, by its id, as a worker loads them.
        self.on_load = lambda link, found: None

    def shard(self, number):
        return self.primaries[shard_tag(number)]


class SimulatedServers(Servers):
    """One process's links. `step` is awaited wherever that process could stop."""

    def __init__(self, database, step, replicas):
        self.state = "up"  # Or "refusing", or "silent": of all its links at once.
        self.links = {}
        self._database = database
        self._step = step
        super().__init__(self.link_to(HOME_TAG), Options(replicas))

    def link_to(self, tag):
        return self.links.setdefault(tag, _Link(self, self._database, tag, self._step))

    async def _link_to(self, tag):
        return self.link_to(tag)


class _Link:
    def __init__(self, servers, database, tag, step):
        self.state = "up"
        self.address = tag
        self.listed_replicas = None
        self._servers = servers
        self._database = database
        self._primary = database.primaries[tag]
        self._step = step

    async def send(self, commands):
        database, primary = self._database, self._primary
        kind, *script = commands[0]
        if kind == "HMGET":
            return await self._load_tables(*commands)
        if kind == "DEL":
            return [primary.redis.delete(*script)]
        if kind != "EVALSHA":
            return [exceptions.ResponseError(f"unknown command {kind}")] * len(commands)
        sha, _, prefix, *arguments = script
        script = _script(sha)
        await self._reach(f"before {script.name}")
        primary.written_keys.clear()
        reply = primary.run(database.rewrite(script.source), prefix, *arguments)
        primary.scripts_run += database.on_script(self, script.name, arguments, reply) or ()
        replies = [reply, *[await self._answer(*command) for command in commands[1:]]]
        await self._reach(f"after {script.name}")
        return replies

    async def _load_tables(self, *commands):
        *reads, (_, sha, _, prefix) = commands
        await self._reach("before shard.tables.load")
        found = {
            key.partition("table:")[2]: self._primary.read(key, names) for _, key, *names in reads
        }
        instant = self._primary.run(self._database.rewrite(_script(sha).source), prefix)
        self._database.on_load(self, found)
        await self._reach("after shard.tables.load")
        return [*found.values(), instant]

    async def reset(self):
        pass

    async def follow_primary(self):
        pass

    async def _answer(self, command, *arguments):
        primary = self._primary
        if command == "WAIT":
            replicas, timeout_ms = arguments
            if primary.replica is None or not self._database.must_wait_for(primary.written_keys):
                return replicas
            await asyncio.sleep(timeout_ms / 1000)
            return 0
        primary.written_keys.append(b"fence")
        primary.fences[arguments[0]] += command == "INCR"
        return primary.fences[arguments[0]]

    async def _reach(self, step):
        await self._step(step)
        while "silent" in (self.state, self._servers.state):  # noqa: ASYNC110 (time is virtual)
            await asyncio.sleep(0.05)
        is_up = self._database.up and self._primary.up
        if not is_up or "refusing" in (self.state, self._servers.state):
            raise exceptions.ConnectionError("Redis is away")


def rows_of(name, arguments, reply):
    """Each row of a script's call by its parameters' names, with its typed reply."""
    function = _function(name)
    width = max(1, len(function.parameters))
    for start, row_reply in zip(range(0, len(arguments), width), function.read(reply), strict=True):
        named = zip(function.parameters, arguments[start : start + width], strict=False)
        yield SimpleNamespace(**dict(named)), row_reply


def commits_of(arguments):
    """Each table's id in a call of `tables.commit`, with the fields and values that it writes."""
    while arguments:
        table, _, _, _, count, *arguments = arguments
        written, arguments = arguments[:count], arguments[count:]
        yield table, list(zip(written[::2], written[1::2], strict=True))


@cache
def _script(sha):
    scripts = [tables.INSTANT, tables.COMMIT, *(function.script for function in LUA_FUNCTIONS)]
    return next(script for script in scripts if script.sha == sha)


@cache
def _function(name):
    return next(function for function in LUA_FUNCTIONS if function.script.name == name)
