-- With nobody on line there is no clock to protect, so leases and heartbeats come seldom. Each then
-- also counts for the pause that follows it, so that the first player finds everything ready.

local rest = {}

local REST_AFTER_MS = 10000
local PAUSE_MS = 2000

function rest.put_off()
  redis.call('HSET', keys.health, 'busy_at', clock.now)
end

function rest.is_resting()
  local busy_at = redis.call('HGET', keys.health, 'busy_at')
  return busy_at and clock.now - tonumber(busy_at) > REST_AFTER_MS
    -- Whatever waits for a timer or for matchmaking ends the rest, so neither need look for it.
    and redis.call('EXISTS', keys.seatings, keys.unpublished, keys.daily_unscored) == 0
    and redis.pcall('ZCOUNT', keys.due_tournaments, '-inf', clock.now + PAUSE_MS) == 0
end

function rest.pause_ms()
  return rest.is_resting() and PAUSE_MS or 0
end

return rest
