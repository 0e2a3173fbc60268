-- Limits on how often something may be tried, counted from the first try of a period.

local tries = {}

function tries.used(what)
  return tonumber(redis.call('GET', keys.tries(what))) or 0
end

-- The seconds to wait, or 0 where there are tries left.
function tries.wait_for(what, most)
  if tries.used(what) < tonumber(most) then return 0 end
  return math.max(1, redis.call('TTL', keys.tries(what)))
end

function tries.count(what, period_seconds)
  if redis.call('INCR', keys.tries(what)) == 1 then
    redis.call('EXPIRE', keys.tries(what), period_seconds)
  end
end

function tries.forgive(what)
  redis.call('DEL', keys.tries(what))
end

function tries.give_back(what)
  if tries.used(what) > 0 then redis.call('DECR', keys.tries(what)) end
end

function tries.spend(limits)
  local LIMIT = '(%d+) (%d+) ([^\n]+)'
  local wait = 0
  for most, _, what in limits:gmatch(LIMIT) do wait = math.max(wait, tries.wait_for(what, most)) end
  if wait > 0 then return wait end
  for _, seconds, what in limits:gmatch(LIMIT) do tries.count(what, seconds) end
  return 0
end

return tries
