-- Which shards are in use, and which of them keep up.
local rest = require 'home.rest'

local shards = {}

function shards.count_in_use()
  return tonumber(redis.call('HGET', keys.shards, 'in_use')) or 1
end

local function count_tables(shard)
  return tonumber(redis.call('HGET', keys.shards, 'tables:' .. shard)) or 0
end

function shards.add_tables(shard, change)
  redis.pcall('HINCRBY', keys.shards, 'tables:' .. shard, change)
end

function shards.of_table(id)
  return tonumber(id:match('s(%d+)$')) or 0
end

-- How long ago the newest heartbeat that got through a queue was sent, or false if none has.
-- A shard's queue goes by the shard's number.
function shards.heartbeat_age(queue)
  local sent_at = redis.call('HGET', keys.shards, 'heartbeat:' .. queue)
  return sent_at and clock.now - tonumber(sent_at)
end

local function want(count)
  local in_use, wanted = shards.count_in_use(), tonumber(count)
  local last_needed_at = tonumber(redis.call('HGET', keys.shards, 'last_needed_at')) or 0
  -- The last shard stays in use until its games have ended, and their tables have expired.
  if in_use > wanted and count_tables(in_use - 1) <= 0 then
    if clock.now - last_needed_at <= policy.FINISHED_TABLE_MS then
      redis.call('HSET', keys.shards, 'wanted', wanted)
      return
    end
    in_use = in_use - 1
  end
  redis.call('HSET', keys.shards, 'wanted', wanted, 'in_use', math.max(in_use, wanted),
    'last_needed_at', clock.now)
end

function shards.record_heartbeat(queue, sent_at, shards_wanted)
  if shards_wanted then want(shards_wanted) end
  local age = shards.heartbeat_age(queue)
  local counts_until = math.min(clock.now, tonumber(sent_at)) + rest.pause_ms()
  if not age or clock.now - age < counts_until then
    redis.call('HSET', keys.shards, 'heartbeat:' .. queue, counts_until)
  end
end

local keeping_up

-- While a shard's workers are behind or away, its games under way come first.
local function find_keeping_up()
  local found = {}
  local served_at = redis.call('HGET', keys.health, 'served_at')
  if not served_at or clock.now - tonumber(served_at) > policy.OUTAGE_MS then return found end
  for shard = 0, (tonumber(redis.call('HGET', keys.shards, 'wanted')) or 1) - 1 do
    local age = shards.heartbeat_age(shard)
    if age and age <= policy.KEEPING_UP_MS then
      found[#found + 1] = {shard = shard, tables = count_tables(shard)}
    end
  end
  return found
end

function shards.may_open_tables()
  keeping_up = keeping_up or find_keeping_up()
  return keeping_up[1] ~= nil
end

-- For a new table, once `may_open_tables` has said yes: the emptiest shard that keeps up.
function shards.choose()
  local emptiest = keeping_up[1]
  for _, other in ipairs(keeping_up) do
    if other.tables < emptiest.tables then emptiest = other end
  end
  emptiest.tables = emptiest.tables + 1
  shards.add_tables(emptiest.shard, 1)
  return emptiest.shard
end

return shards
