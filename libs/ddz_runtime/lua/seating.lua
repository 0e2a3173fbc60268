-- Opens a table. One script takes its players, seats them and makes it due, so a cancel either
-- comes first or finds the player seated.
--
-- A ticket is the caller's randomness: 7 hex digits choose the seats, and 11 make the id hard to
-- guess.
local SEAT_ORDERS = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}}

local function shuffled(players, ticket)
  local order = SEAT_ORDERS[tonumber(ticket:sub(1, 7), 16) % 6 + 1]
  return {players[order[1]] or false, players[order[2]] or false, players[order[3]] or false}
end

-- Seats without a player are bots'. `terms` stays as the table's state until it is dealt.
local function open_table(room, terms, players, ticket)
  -- The count comes first, so that a later table's id sorts after an earlier one's.
  local id = string.format('%09x', redis.call('INCR', TABLE_COUNT)) .. ticket:sub(8)
  local seated, routes = {}, {}
  for seat, player in ipairs(players) do
    seated[seat] = player or ''
    routes[seat] = player and redis.call('HGET', player_key(player), 'gateway') or ''
    if player then
      redis.call('HSET', player_key(player), 'table', id, 'room', room)
      redis.call('HINCRBY', PLAYING, lane(room, player), 1)
      prolong_simulated(player)
    end
  end
  redis.call('HSET', table_key(id), 'version', 0, 'seq', 0, 'room', room, 'state', terms,
    'players', table.concat(seated, ','), 'routes', table.concat(routes, ','))
  -- The caller wakes the table at once. This is for when it cannot.
  redis.call('ZADD', DUE, NOW + 500, id)
  return id
end
