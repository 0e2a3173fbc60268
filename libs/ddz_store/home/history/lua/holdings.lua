local simulated = require 'home.simulated'

local holdings = {}

function holdings.read_database()
  local fed = fields.read(keys.archive, 'database', 'batches')
  return fed.database and {name = fed.database, batches = fed.batches or 0}
end

local function last_paid_at(player)
  return tonumber((redis.call('LINDEX', keys.movements(player), 0) or ''):match('^%d+')) or 0
end

-- The first release noted no time of signing up, and kept its games for no database.
local function played(player, accepted_at, oldest_waiting_at)
  local stored = fields.read(keys.player(player), 'games', 'signed_up_at')
  return not simulated.is(player) and tonumber(stored.games or 0) > 0
    and tonumber(stored.signed_up_at or 0) > accepted_at
    and last_paid_at(player) < oldest_waiting_at
    and {player = player, games_for_chips = stored.games}
end

function holdings.read_played(cursor)
  local accepted_at = tonumber(redis.call('HGET', keys.archive, 'losses_accepted_at') or 0)
  local filed_at = redis.call('ZRANGE', keys.games, 0, 0, 'WITHSCORES')[2]
  -- Movements carry Redis's own time, which is behind `clock.now` once it has stepped back.
  local oldest_waiting_at = filed_at and tonumber(filed_at) - (clock.now - clock.wall) or math.huge
  local page = redis.call('SCAN', cursor, 'MATCH', keys.player('*'), 'COUNT', policy.KEYS_A_PAGE)
  local players = {}
  for _, key in ipairs(page[2]) do
    -- The audit tells of a damaged account.
    local player = key:sub(#keys.player('') + 1)
    local is_read, one = pcall(played, player, accepted_at, oldest_waiting_at)
    if is_read and one then players[#players + 1] = one end
  end
  return {cursor = page[1], players = players}
end

function holdings.accept_lost_games()
  redis.call('HSET', keys.archive, 'losses_accepted_at', clock.now)
end

return holdings
