-- Tells a gateway what its sockets may have missed. A row names a socket, and the table and seq
-- that it has reached. Replies {epoch, newest table, the followed table's seq, later events...}.
-- uses: queueing presence events
local gateway = options()

local function put_back(socket, player, epoch, room)
  register_socket(gateway, socket, player, epoch)
  if room ~= '' then enter_queue(player, room) end
end

return for_each_row(function(socket, player, epoch, followed, seen)
  local latest, lapsed, seated_at, last_game = unpack(redis.call('HMGET', player_key(player),
    'epoch', 'lapsed', 'table', 'last_game'))
  if lapsed and latest == epoch then put_back(socket, player, epoch, lapsed) end

  local seq = followed ~= '' and tonumber((redis.pcall('HGET', table_key(followed), 'seq'))) or -1
  local missed = events_since(followed, tonumber(seen), seq)
  return {tonumber(latest) or 0, seated_at or last_game or '', seq, unpack(missed)}
end)
