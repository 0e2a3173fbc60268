-- A player as matchmaking reads them.

local players = {}

local DECIDED_BY = {
  'epoch', 'counter', 'gateway', 'balance', 'banned', 'room', 'table', 'last_game', 'party',
}
local READ = {unpack(DECIDED_BY)}
for _, name in ipairs({'name', 'avatar', 'seen_at', 'secret', 'entropy'}) do
  READ[#READ + 1] = name
end
local NUMBERS = {'avatar', 'seen_at', 'epoch', 'balance'}

-- Many scripts write to a player, so the version is no field of its own. It is made of the fields
-- that matchmaking decides by. The secret changes only with the epoch or the table, and the entropy
-- with the counter.
local function version_of(values)
  for index = 1, #DECIDED_BY do values[index] = values[index] or '' end
  return table.concat(values, ' ', 1, #DECIDED_BY)
end

function players.version(id)
  return version_of(redis.call('HMGET', keys.player(id), unpack(DECIDED_BY)))
end

-- A `Player` of players.py.
function players.read(id)
  local values, player = redis.call('HMGET', keys.player(id), unpack(READ)), {}
  for index, name in ipairs(READ) do player[name] = values[index] end
  player.id, player.version, player.name = id, version_of(values), player.name or '?'
  for _, number in ipairs(NUMBERS) do player[number] = tonumber(player[number]) or 0 end
  return player
end

return players
