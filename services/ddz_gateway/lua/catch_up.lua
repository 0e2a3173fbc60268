-- Tells a gateway what its sockets may have missed. A row names a socket, and the table and seq
-- that it has reached. Replies {why it must close or '', epoch, the player's party, newest table,
-- the followed table's seq, later events...}.
-- uses: presence events party
local gateway = options()

local function put_back(socket, player, epoch, room)
  register_socket(gateway, socket, player, epoch)
  if room ~= '' then enter_queue(player, room) end
end

-- {code, seat, room, bots, games, then for each seat {score, name, gateway, ready}}, or {}.
local function party_view(player)
  local code, seat = party_of(player)
  if not code then return {} end
  local party = redis.call('HMGET', party_key(code),
    'room', 'bots', 'games', 'score1', 'score2', 'score3')
  local view = {code, seat - 1, party[1], party[2], party[3]}
  for place, member in ipairs(party_seats(code)) do
    local friend = member and redis.call('HMGET', player_key(member), 'name', 'gateway', 'ready')
    view[5 + place] = {party[3 + place], unpack(friend or {false, false, false})}
  end
  return view
end

return for_each_row(function(socket, player, epoch, followed, seen)
  local latest, lapsed, seated_at, last_game, banned, shut_out_at, party = unpack(redis.call('HMGET',
    player_key(player), 'epoch', 'lapsed', 'table', 'last_game', 'banned', 'shut_out', 'party'))
  if lapsed and latest == epoch then put_back(socket, player, epoch, lapsed) end

  local refusal = banned and 'banned' or ''
  if not banned and shut_out_at == epoch then latest = false end -- Its next hello will be judged.
  local seq = followed ~= '' and tonumber((redis.pcall('HGET', table_key(followed), 'seq'))) or -1
  return {refusal, tonumber(latest) or 0, party and party_view(player) or {},
    seated_at or last_game or '', seq, unpack(events_since(followed, tonumber(seen), seq))}
end)
