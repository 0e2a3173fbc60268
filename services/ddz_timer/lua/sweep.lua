-- Takes the players of one gateway whose lease ran out off line, up to a limit.
-- Replies with that gateway, or nothing when all are alive.
-- uses: health presence
local limit = tonumber((options()))

-- A gateway cannot renew while Redis is away, so it gets a whole lease after an outage.
local since = healthy_since()
if not since or NOW - since < LEASE_MS then return false end

local gateway = redis.call('ZRANGEBYSCORE', GATEWAYS, '-inf', NOW, 'LIMIT', 0, 1)[1]
if not gateway then return false end

local function lapse(socket)
  local player = forget_socket(gateway, socket)
  -- The mark lets a gateway that was only slow put the player back, in their queue too.
  if player then redis.call('HSET', player_key(player), 'lapsed', go_offline(player)) end
end

local sockets = redis.call('HKEYS', sockets_key(gateway))
for index = 1, math.min(#sockets, limit) do pcall(lapse, sockets[index]) end
if #sockets <= limit then redis.call('ZREM', GATEWAYS, gateway) end
return gateway
