-- Which gateway holds a player's socket, and what follows when that changes.
-- uses: queueing
local LEASE_MS = 5000

local function set_route(player, gateway)
  if gateway == '' then
    redis.call('HDEL', player_key(player), 'gateway')
  else
    redis.call('HSET', player_key(player), 'gateway', gateway)
  end

  -- A table keeps its seats' routes, so that a move costs no look-up per player. The new version
  -- turns back any commit made with the old routes, and the wake-up announces the change.
  local id = redis.call('HGET', player_key(player), 'table')
  local seating = id and redis.pcall('HMGET', table_key(id), 'players', 'routes')
  if seating and seating[1] and seating[2] then
    local routes = by_seat(seating[2])
    for seat, seated in ipairs(by_seat(seating[1])) do
      if seated == player then routes[seat] = gateway end
    end
    redis.call('HSET', table_key(id), 'routes', table.concat(routes, ','))
    redis.pcall('HINCRBY', table_key(id), 'version', 1) -- If it is corrupt, the worker will say.
    redis.call('ZADD', DUE, NOW, id)
  end
end

local function register_socket(gateway, socket, player, epoch)
  redis.call('ZADD', GATEWAYS, NOW + LEASE_MS, gateway)
  redis.call('HSET', sockets_key(gateway), socket, player .. ' ' .. epoch)
  redis.call('HDEL', player_key(player), 'lapsed')
  set_route(player, gateway)
  prolong_simulated(player)
end

-- Takes the player out of their queue and off line. Returns the queue's room, or ''.
local function go_offline(player)
  local place = redis.call('HMGET', player_key(player), 'room', 'table')
  local room = not place[2] and place[1]
  leave_queue(player, room)
  redis.call('HDEL', player_key(player), 'ready') -- Their friends' game must not start without them.
  set_route(player, '')
  return room or ''
end

local function is_latest_socket(player, epoch)
  return redis.call('HGET', player_key(player), 'epoch') == epoch
end

-- Forgets a socket. Returns its player, unless a newer socket has replaced it.
local function forget_socket(gateway, socket)
  local owner = redis.call('HGET', sockets_key(gateway), socket)
  if not owner then return nil end
  redis.call('HDEL', sockets_key(gateway), socket)
  local player, epoch = owner:match('^(%S+) (%d+)$')
  return is_latest_socket(player, epoch) and player or nil
end

-- Voids the player's socket, and all that it has in flight. Its gateway finds out as it catches up.
local function shut_out(player)
  redis.call('HSET', player_key(player), 'shut_out', redis.call('HGET', player_key(player), 'epoch'))
  redis.call('HINCRBY', player_key(player), 'epoch', 1)
  go_offline(player)
end
