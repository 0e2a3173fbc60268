-- Every move runs these two. So they read ARGV and reply as they are, without dispatch.lua.
local heartbeats = require 'shard.heartbeats'

local tables = {}

-- An `Instant` of tables.py.
function tables.instant()
  local ailing_gateways = redis.call('HGET', keys.health, 'ailing_gateways') or ''
  return {clock.now, heartbeats.healthy_since() or false, clock.wall, ailing_gateways}
end

-- For each table, ARGV has the five values below, and then `count` fields and values to write.
function tables.commit()
  local committed, at = {}, 1
  while ARGV[at] do
    local id, version, due, settles, count = unpack(ARGV, at, at + 4)
    local key, first, last = keys.table(id), at + 5, at + 4 + count
    local stands = (redis.call('HGET', key, 'version') or '') == version
    if stands then
      if due == '' then redis.call('ZREM', keys.due, id)
      else redis.call('ZADD', keys.due, due, id) end
      if last > first then redis.call('HSET', key, unpack(ARGV, first, last)) end
      if settles == '1' then redis.call('PEXPIRE', key, policy.FINISHED_TABLE_MS) end
    end
    committed[#committed + 1] = stands and 1 or 0
    at = last + 1
  end
  return committed
end

return tables
