-- Whether commands are getting through, judged by the timers' beats.
local OUTAGE_MS = 2000

-- Since when beats have come without a break, or false during one.
local function healthy_since()
  local health = redis.call('HMGET', HEALTH, 'fresh_at', 'since')
  return health[1] and NOW - tonumber(health[1]) <= OUTAGE_MS and tonumber(health[2])
end
