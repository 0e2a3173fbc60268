-- Opens and closes a gateway's sockets, in the order given. A row is the socket's number and the
-- digest of its token, or no digest for a socket that has closed.
-- uses: presence unseating party
local gateway = options()

local function open(socket, digest)
  local player = redis.call('GET', token_key(digest))
  if not player then return {'unauthorized'} end
  local banned, epoch, name, balance, games, wins, username, old_gateway, room, id, last_game =
    unpack(redis.call('HMGET', player_key(player), 'banned', 'epoch', 'name', 'balance', 'games',
      'wins', 'username', 'gateway', 'room', 'table', 'last_game'))
  if not epoch then return {'unauthorized'} end
  if banned then return {'banned'} end
  if id and redis.call('TYPE', table_key(id)).ok ~= 'hash' then
    free_seat(player) -- Their table was lost.
    room, id = false, false
  end

  -- From here on, whatever older sockets still have in flight is stale.
  epoch = tonumber(epoch) + 1
  redis.call('HSET', player_key(player), 'epoch', epoch, 'counter', 0, 'device', digest:sub(1, 8))
  register_socket(gateway, socket, player, epoch)
  local seq = id and tonumber(redis.call('HGET', table_key(id), 'seq')) or 0
  return {'ok', epoch, player, name, balance, games, wins, username, old_gateway, room, id,
    last_game, seq, party_of(player) or false}
end

return for_each_row(function(socket, digest)
  if digest ~= '' then return open(socket, digest) end
  local player = forget_socket(gateway, socket)
  if player then go_offline(player) end
end)
