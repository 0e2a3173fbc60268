-- Reads only. The options are what to look at, and which.
-- uses: events health party
local PAGE = 1000
local looks = {}

-- Replies {now, the account's fields, the code of their party, recent movements}.
function looks.player(player)
  return {NOW, redis.call('HGETALL', player_key(player)), party_of(player) or false,
    redis.call('LRANGE', movements_key(player), 0, -1)}
end

function looks.username(username) return redis.call('HGET', username_key(username), 'player') end

-- One page of a search by name. Replies {next cursor, players}.
function looks.named(name, cursor)
  local page, found = redis.call('SCAN', cursor, 'MATCH', player_key('*'), 'COUNT', PAGE), {}
  for _, key in ipairs(page[2]) do
    if redis.pcall('HGET', key, 'name') == name then
      found[#found + 1] = key:sub(#player_key('') + 1)
    end
  end
  return {page[1], found}
end

-- Replies {now, 1 in an outage, the table's fields, its due time, last events, the filed game's}.
function looks.table(id)
  local seq = tonumber(redis.call('HGET', table_key(id), 'seq')) or 0
  return {NOW, healthy_since() and 0 or 1, redis.call('HGETALL', table_key(id)),
    redis.call('ZSCORE', DUE, id), events_since(id, 0, seq), redis.call('HGETALL', game_key(id))}
end

function looks.log(count) return redis.call('LRANGE', ADMIN_LOG, 0, tonumber(count) - 1) end

return looks[(options())](select(2, options()))
