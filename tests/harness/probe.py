"""The tests' one way to stored data. No other test spells a key."""

import json
from contextlib import contextmanager

from redis import Redis, RedisCluster

from ddz_protocol.internal.commands import shard_of
from ddz_store.tags import HOME_TAG, shard_tag


class Stored:
    """One key, which is a hash unless a test has damaged it."""

    def __init__(self, redis, key):
        self._redis = redis
        self._key = key

    def __getitem__(self, field):
        return self._redis.hget(self._key, field)

    def __setitem__(self, field, value):
        self._redis.hset(self._key, field, value)

    def fields(self):
        return self._redis.hgetall(self._key)

    def update(self, **fields):
        self._redis.hset(self._key, mapping=fields)

    def add(self, field, amount):
        self._redis.hincrby(self._key, field, amount)

    def remove(self, *fields):
        self._redis.hdel(self._key, *fields)

    def delete(self):
        self._redis.delete(self._key)

    def replace_with_text(self, text="text"):
        self._redis.set(self._key, text)

    def seconds_left(self):
        """Negative where it does not expire."""
        return self._redis.ttl(self._key)

    def expire_now(self):
        self._redis.pexpire(self._key, 1)


class Probe:
    """`redis_for` gives the client for a hash tag. A shard's keys are named with their tag."""

    def __init__(self, redis_for, namespace, in_cluster=False):
        self.redis = redis_for(HOME_TAG)
        self._redis_for = redis_for
        self._namespace = namespace
        self._prefix = f"{namespace}:{{{HOME_TAG}}}:" if in_cluster else f"{namespace}:"

    @classmethod
    def at(cls, url, namespace, in_cluster=False):
        kind = RedisCluster if in_cluster else Redis
        redis = kind.from_url(url, decode_responses=True, protocol=2)
        return cls(lambda _tag: redis, namespace, in_cluster)

    def stored(self, *name):
        """By its name in docs/storage.md, such as ("movements", player)."""
        return Stored(*self._place(":".join(name)))

    def in_shard(self, shard, *name):
        return self.stored(f"{{{shard_tag(shard)}}}", *name)

    def seating(self, table):
        return self.stored("seating", table)

    def player(self, player):
        return self.stored("player", player)

    def table(self, table):
        return self.in_shard(shard_of(table), "table", table)

    def party(self, id):
        """A party's id is its first code."""
        return self.stored("party", id)

    @contextmanager
    def party_state(self, id):
        """As JSON, which is stored again if it is changed."""
        text = self.party(id)["state"]
        yield (state := json.loads(text))
        if state != json.loads(text):
            self.party(id)["state"] = json.dumps(state)

    def tournament(self, id):
        return json.loads(self.stored("tournament", id)["state"])

    def due_tournaments(self):
        return self._members("due-tournaments")

    def ended_tournaments(self):
        return self._members("ended-tournaments")

    def list_as_ended(self, places):
        """`places` has a score for each id, which is below 0 for a tournament with no game."""
        redis, key = self._place("ended-tournaments")
        redis.zadd(key, places)

    def move_tournament_start(self, id, by_ms):
        state = self.tournament(id)
        state["starts_at"] += by_ms
        self.stored("tournament", id).update(state=json.dumps(state), version="moved")
        redis, due = self._place("due-tournaments")
        redis.zadd(due, {id: 0})

    def ids(self, kind):
        """Of every key of one kind, such as "party"."""
        return [name.partition(":")[2] for name in self.names() if name.startswith(f"{kind}:")]

    def names(self):
        """Of every key but the processes' fences."""
        tags = [HOME_TAG, *map(shard_tag, self._shards())]
        keys = {
            key
            for tag in tags
            for key in self._redis_for(tag).scan_iter(f"{self._namespace}:*", 10_000)
        }
        names = (key.removeprefix(self._prefix).removeprefix(f"{self._namespace}:") for key in keys)
        return sorted(name for name in names if "fence:" not in name)

    def balance(self, player):
        return int(self.player(player)["balance"] or 0)

    def house(self):
        return int(self.stored("chips")["house"] or 0)

    def waiting(self, room):
        return self._members("queue", room)

    def put_in_queue(self, room, player):
        self.redis.zadd(f"{self._prefix}queue:{room}", {player: 1})

    def playing(self, room):
        return self.redis.scard(f"{self._prefix}playing:{room}")

    def live_tables(self):
        """Those that have a seating, or that their shard has still to finish with."""
        due = [self._members(f"{{{shard_tag(shard)}}}", "due") for shard in self._shards()]
        return sorted(set(self._members("seatings")).union(*due))

    def tables_opened(self):
        return int(self.redis.get(f"{self._prefix}table-count") or 0)

    def record(self, table):
        stored = self.stored("game", table)["record"]
        return stored and json.loads(stored)

    def games(self):
        return self._members("games")

    def archived(self):
        return self._members("archived")

    def history(self, player):
        return [line.split()[0] for line in self._members("history", player)]

    def unpublished(self):
        return self._members("unpublished")

    def unscored_daily_deals(self):
        return self._members("daily-unscored")

    def has_had_heartbeat(self):
        return bool(self.stored("shards")["heartbeat:0"] and self.in_shard(0, "health")["since"])

    def dump(self):
        """All of it as plain JSON, which unlike Redis's own files loads into any version."""
        dumped = {}
        for name in self.names():
            redis, key = self._place(name)
            kind = redis.type(key)
            dumped[name] = {"type": kind, "value": _READERS[kind](redis, key)}
            if (seconds := redis.ttl(key)) > 0:
                dumped[name]["expires_in"] = seconds
        return dumped

    def byte_for_byte(self):
        return {key: self.redis.dump(key) for key in self.redis.keys(f"{self._namespace}:*")}

    def load(self, dumped):
        pipelines = {}
        for name, entry in dumped.items():
            redis, key = self._place(name)
            pipeline = pipelines.setdefault(id(redis), redis.pipeline(transaction=False))
            _WRITERS[entry["type"]](pipeline, key, entry["value"])
            if "expires_in" in entry:
                pipeline.expire(key, entry["expires_in"])
        for pipeline in pipelines.values():
            pipeline.execute()

    def _shards(self):
        return range(int(self.stored("shards")["in_use"] or 1))

    def _members(self, *name):
        redis, key = self._place(":".join(name))
        return redis.zrange(key, 0, -1)

    def _place(self, name):
        if name.startswith("{"):
            return self._redis_for(name[1 : name.index("}")]), f"{self._namespace}:{name}"
        return self.redis, self._prefix + name


_READERS = {
    "string": lambda redis, key: redis.get(key),
    "hash": lambda redis, key: redis.hgetall(key),
    "list": lambda redis, key: redis.lrange(key, 0, -1),
    "set": lambda redis, key: sorted(redis.smembers(key)),
    "zset": lambda redis, key: {
        member: int(score) for member, score in redis.zrange(key, 0, -1, withscores=True)
    },
}
_WRITERS = {
    "string": lambda redis, key, text: redis.set(key, text),
    "hash": lambda redis, key, fields: redis.hset(key, mapping=fields),
    "list": lambda redis, key, items: redis.rpush(key, *items),
    "set": lambda redis, key, members: redis.sadd(key, *members),
    "zset": lambda redis, key, scores: redis.zadd(key, scores),
}
