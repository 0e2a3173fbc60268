-- Limits on how often something may be tried, counted from the first try of a period.

-- The seconds to wait, or 0 where there are tries left.
local function wait_for_try(what, most)
  if tonumber(redis.call('GET', tries_key(what)) or 0) < tonumber(most) then return 0 end
  return math.max(1, redis.call('TTL', tries_key(what)))
end

local function count_try(what, period_seconds)
  if redis.call('INCR', tries_key(what)) == 1 then
    redis.call('EXPIRE', tries_key(what), period_seconds)
  end
end
