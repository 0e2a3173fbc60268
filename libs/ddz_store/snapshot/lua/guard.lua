-- Every script that can write at home calls Redis through this. While a snapshot is being read, it
-- copies each key before that key's first change, so no script needs to know of backups.

local PREFIX = KEYS[1]
local LEASE = PREFIX .. 'snapshot'

local snapshot = redis.call('GET', LEASE)
if not snapshot then return {redis = redis, lease = LEASE} end

-- Far longer than any reading takes.
local COPY_MS = 3600000

-- Any other command counts as a write, which at worst makes a copy that was not needed.
local READS = {}
for command in ([[EXISTS GET HEXISTS HGET HGETALL HKEYS HLEN HMGET LINDEX LLEN LRANGE PTTL SCAN
    SCARD SISMEMBER SMEMBERS SRANDMEMBER TIME TTL TYPE ZCARD ZCOUNT ZRANGE ZRANGEBYSCORE
    ZRANGEBYLEX ZREVRANGE ZREVRANGEBYLEX ZSCORE HSCAN ZSCAN HVALS]]):gmatch('%u+') do
  READS[command] = true
end

local function copy_once(name)
  local changed = LEASE .. ':' .. snapshot
  local copy = changed .. ':' .. name
  if redis.call('HEXISTS', changed, name) == 1 then return end
  -- A full Redis lets a script write on once it has deleted something.
  redis.call('DEL', copy)
  -- A time to live of -2 says that the key did not exist.
  redis.call('HSET', changed, name, redis.call('PTTL', PREFIX .. name))
  redis.call('COPY', PREFIX .. name, copy)
  -- In case the reader is killed.
  redis.call('PEXPIRE', copy, COPY_MS)
  redis.call('PEXPIRE', changed, COPY_MS)
end

local function set_aside(name)
  if name:find('^snapshot') then return end
  -- Where no copy can be made, the snapshot ends and play goes on.
  if not pcall(copy_once, name) then redis.call('DEL', LEASE) end
end

local function guarded(call)
  return function(command, ...)
    for _, argument in ipairs(READS[command] and {} or {...}) do
      if type(argument) == 'string' and argument:sub(1, #PREFIX) == PREFIX then
        set_aside(argument:sub(#PREFIX + 1))
      end
    end
    return call(command, ...)
  end
end

local wrapped = {call = guarded(redis.call), pcall = guarded(redis.pcall)}
return {redis = setmetatable(wrapped, {__index = redis}), lease = LEASE, set_aside = set_aside}
