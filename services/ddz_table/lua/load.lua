-- Reads tables, and judges the stamps of the commands for them.
-- A row is a table's id and the commands to judge, as "player epoch counter key" joined by ";".
-- uses: stamps health
-- As `by_seat` would say, without the cost of matching.
local function has_three_seats(text)
  local first = text and text:find(',', 1, true)
  local second = first and text:find(',', first + 1, true)
  return second and not text:find(',', second + 1, true)
end

local function is_readable(stored)
  if stored.err then return false end
  if not (stored[1] or stored[2] or stored[4]) then return true end -- There is no such table.
  return tonumber(stored[1]) and tonumber(stored[2])
    and has_three_seats(stored[4]) and has_three_seats(stored[5])
end

local function load_table(id, stamps)
  local stored = redis.pcall('HMGET', table_key(id),
    'version', 'seq', 'room', 'players', 'routes', 'state', 'settled', 'called_off')
  if not is_readable(stored) then
    -- Nobody can be told. Their gateways will find it gone, and `hello` then frees their seats.
    redis.call('DEL', table_key(id))
    error('table ' .. id .. ' is corrupt beyond its state')
  end
  local reply = {
    stored[1] or '', stored[2] or '0', stored[3] or '', stored[4] or ',,', stored[5] or ',,',
    stored[6] or '', stored[7] and 'settled' or stored[8] and 'called_off' or '',
  }
  for player, epoch, counter, key in stamps:gmatch('(%w+) (%d+) (%d+) (%w*)') do
    local verdict, outcome = judge_stamp(player, epoch, counter, key)
    reply[#reply + 1] = verdict
    reply[#reply + 1] = verdict == 'new' and '' or outcome
  end
  if stored[2] == '0' then
    for _, player in ipairs(by_seat(reply[4])) do
      reply[#reply + 1] = player ~= '' and (redis.call('HGET', player_key(player), 'name') or '?')
        or ''
    end
  end
  return reply
end

return {NOW, healthy_since() or false, for_each_row(load_table)}
