-- Reads tables, and judges the stamps of the commands for them.
-- A row is a table's id and its commands, as "player epoch counter key" joined by ";".
-- uses: stamps health
local function load_table(id, stamps)
  local stored = redis.call('HMGET', table_key(id),
    'version', 'seq', 'room', 'players', 'routes', 'state', 'settled')
  local reply = {
    stored[1] or '', stored[2] or '0', stored[3] or '', stored[4] or ',,', stored[5] or ',,',
    stored[6] or '', stored[7] or '',
  }
  for player, epoch, counter, key in stamps:gmatch('(%w+) (%d+) (%d+) (%w*)') do
    local count = #reply
    reply[count + 1], reply[count + 2], reply[count + 3] = judge_stamp(player, epoch, counter, key)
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
