-- A player as matchmaking reads them.
local fields = require 'fields'
local keys = require 'keys'

local players = {}

local DECIDED_BY = {
  'epoch', 'counter', 'gateway', 'balance', 'banned', 'room', 'table', 'last_game', 'party',
}

-- Many scripts write to a player, so the version is no field of its own. It is made of the fields
-- that matchmaking decides by. The secret changes only with the epoch or the table, and the entropy
-- with the counter.
function players.version(id)
  local values = redis.call('HMGET', keys.player(id), unpack(DECIDED_BY))
  for index, value in ipairs(values) do values[index] = value or '' end
  return table.concat(values, ' ')
end

-- A `Player` of players.py.
function players.read(id)
  local player = fields.read(keys.player(id),
    'name', 'avatar', 'seen_at', 'secret', 'entropy', unpack(DECIDED_BY))
  player.id, player.version, player.name = id, players.version(id), player.name or '?'
  for _, number in ipairs({'avatar', 'seen_at', 'epoch', 'balance'}) do
    player[number] = tonumber(player[number]) or 0
  end
  return player
end

return players
