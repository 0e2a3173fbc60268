"""fakeredis, running the real Lua, behind a link that can fail before or after a script runs."""

from fakeredis import FakeRedis, FakeServer
from redis.exceptions import ConnectionError


class Database:
    def __init__(self):
        self.up = True
        self.redis = FakeRedis(server=FakeServer(), decode_responses=True, protocol=2)
        # Lets a test run altered Lua, to show that a guard is needed.
        self.rewrite = lambda source: source
        # Called as each script ends, even where its caller will never hear the reply.
        self.on_script = lambda link, name, args, reply: None


class DatabaseLink:
    """As much of a Redis client as `Store` uses."""

    def __init__(self, database, step):
        self._database = database
        self._step = step

    def register_script(self, source):
        script = self._database.redis.register_script(self._database.rewrite(source))
        name = source.partition("\n")[0].removeprefix("-- ")

        async def call(args):
            await self._reach(f"before {name}")
            reply = script(args=args)
            self._database.on_script(self, name, args, reply)
            await self._reach(f"after {name}")
            return reply

        return call

    async def _reach(self, step):
        await self._step(step)
        if not self._database.up:
            raise ConnectionError("Redis is away")
