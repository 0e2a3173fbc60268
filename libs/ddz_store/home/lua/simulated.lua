-- A load test's players wait in queues of their own, and what is stored of them expires.

local simulated = {}

function simulated.is(player)
  return player:sub(1, #policy.SIMULATED_PREFIX) == policy.SIMULATED_PREFIX
end

function simulated.lane_of_all(room)
  return room .. '~sim'
end

-- The name under which this player waits, and is counted, in a room.
function simulated.lane(room, player)
  return simulated.is(player) and simulated.lane_of_all(room) or room
end

function simulated.put_off_expiry(player)
  if not simulated.is(player) then return end
  local digest = redis.call('HGET', keys.player(player), 'tokens')
  redis.call('EXPIRE', keys.player(player), policy.SIMULATED_SECONDS)
  if digest then redis.call('EXPIRE', keys.token(digest), policy.SIMULATED_SECONDS) end
end

return simulated
