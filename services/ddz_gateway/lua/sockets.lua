-- Opens and closes a gateway's sockets, in the order given. A row is the socket's number and the
-- digest of its token, or no digest for a socket that has closed.
-- uses: queueing presence unseating
local gateway = options()

local function open(socket, digest)
  local player = redis.call('GET', token_key(digest))
  local stored = player and redis.call('HMGET', player_key(player), 'banned', 'epoch',
    'name', 'balance', 'games', 'wins', 'gateway', 'room', 'table', 'last_game')
  if not stored or not stored[2] then return {'unauthorized'} end
  if stored[1] then return {'banned'} end
  if stored[9] and redis.call('TYPE', table_key(stored[9])).ok ~= 'hash' then
    free_seat(player) -- Their table was lost.
    stored[8], stored[9] = false, false
  end

  -- From here on, whatever older sockets still have in flight is stale.
  local epoch = tonumber(stored[2]) + 1
  redis.call('HSET', player_key(player), 'epoch', epoch, 'counter', 0)
  register_socket(gateway, socket, player, epoch)
  stored[11] = stored[9] and tonumber(redis.call('HGET', table_key(stored[9]), 'seq')) or 0
  return {'ok', epoch, player, unpack(stored, 3, 11)}
end

return for_each_row(function(socket, digest)
  if digest ~= '' then return open(socket, digest) end
  local player = forget_socket(gateway, socket)
  if player then go_offline(player) end
end)
