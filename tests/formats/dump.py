"""A namespace as plain JSON, which unlike Redis's own files loads into any version."""


async def dump_keys(store):
    redis, prefix = store.redis, f"{store.namespace}:"

    async def scores(key):
        return {
            member: int(score) for member, score in await redis.zrange(key, 0, -1, withscores=True)
        }

    readers = {
        "string": redis.get,
        "hash": redis.hgetall,
        "list": lambda key: redis.lrange(key, 0, -1),
        "zset": scores,
    }
    keys = {}
    for key in sorted(await redis.keys(f"{prefix}*")):
        kind = await redis.type(key)
        entry = keys[key.removeprefix(prefix)] = {"type": kind, "value": await readers[kind](key)}
        if (seconds := await redis.ttl(key)) > 0:
            entry["expires_in"] = seconds
    return keys


async def load_keys(store, keys):
    redis = store.redis
    writers = {
        "string": redis.set,
        "hash": lambda key, fields: redis.hset(key, mapping=fields),
        "list": lambda key, items: redis.rpush(key, *items),
        "zset": redis.zadd,
    }
    for name, entry in keys.items():
        key = f"{store.namespace}:{name}"
        await writers[entry["type"]](key, entry["value"])
        if "expires_in" in entry:
            await redis.expire(key, entry["expires_in"])
