local searches = {}

function searches.scan_players(cursor)
  local page = redis.call('SCAN', cursor, 'MATCH', keys.player('*'), 'COUNT', policy.KEYS_A_PAGE)
  local players = {}
  for _, key in ipairs(page[2]) do
    local is_read, player = pcall(fields.read, key, 'name', 'username')
    if is_read and player.name then
      player.id = key:sub(#keys.player('') + 1)
      players[#players + 1] = player
    end
  end
  return {cursor = page[1], players = players}
end

function searches.scan_tables(cursor)
  local page = redis.call('ZSCAN', keys.seatings, cursor, 'COUNT', policy.KEYS_A_PAGE)
  local tables = {}
  for index = 1, #page[2], 2 do tables[#tables + 1] = page[2][index] end
  return {cursor = page[1], tables = tables}
end

function searches.count_tables()
  return redis.call('ZCARD', keys.seatings)
end

function searches.find_online(most)
  local count, players = 0, {}
  for _, gateway in ipairs(redis.call('ZRANGE', keys.gateways, 0, -1)) do
    local sockets = keys.sockets(gateway)
    count = count + redis.call('HLEN', sockets)
    local some = #players < tonumber(most) and redis.call('HSCAN', sockets, 0, 'COUNT', most)[2]
    for index = 2, math.min(#(some or {}), 2 * (most - #players)), 2 do
      players[#players + 1] = some[index]:match('^%S+')
    end
  end
  return {count = count, players = players}
end

function searches.sum_up(player)
  local found = fields.read(keys.player(player or ''),
    'name', 'username', 'avatar', 'balance', 'games', 'banned', 'gateway', 'seen_at')
  found.id, found.avatar, found.online = player, found.avatar or 0, found.gateway
  return found.name and found
end

return searches
