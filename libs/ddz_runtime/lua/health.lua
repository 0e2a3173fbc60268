-- Whether commands are getting through, judged by the timers' beats.
local OUTAGE_MS = 2000
-- The time between beats, and half a second in the queue.
local KEEPING_UP_MS = 750

-- Since when beats have come without a break, or false during one.
local function healthy_since()
  local health = redis.call('HMGET', HEALTH, 'fresh_at', 'since')
  return health[1] and NOW - tonumber(health[1]) <= OUTAGE_MS and tonumber(health[2])
end

-- While the table workers are behind or away, the games under way come first.
local function may_open_tables()
  local sent_at = redis.call('HGET', HEALTH, 'table')
  return sent_at and NOW - tonumber(sent_at) <= KEEPING_UP_MS and healthy_since()
end
