-- Keeps a finished game: its record, who was paid what, and its place in each player's history.
local GAMES_IN_A_HISTORY = 1000
local SIMULATED_RECORD_MS = 60000

-- A few at a time, so that lowering a limit does not stall Redis.
local function drop_old_records(keep_ms, keep_count)
  local expired = redis.call('ZCOUNT', GAMES, '-inf', NOW - tonumber(keep_ms))
  local surplus = math.max(expired, redis.call('ZCARD', GAMES) - tonumber(keep_count))
  if surplus <= 0 then return end
  for _, old in ipairs(redis.call('ZRANGE', GAMES, 0, math.min(surplus, 16) - 1)) do
    redis.call('DEL', game_key(old))
    redis.call('ZREM', GAMES, old)
    redis.call('ZREM', UNPUBLISHED, old)
  end
end

local function file_game(id, players, deltas, record, keep_ms, keep_count)
  -- A load test's games would push out real ones, and have no place in an archive.
  local is_real = false
  for _, player in ipairs(players) do
    is_real = is_real or (player ~= '' and not is_simulated(player))
  end
  local lifetime = is_real and keep_ms or SIMULATED_RECORD_MS
  redis.call('HSET', game_key(id), 'record', record,
    'players', table.concat(players, ','), 'deltas', table.concat(deltas, ','))
  redis.call('PEXPIRE', game_key(id), lifetime)
  for seat, player in ipairs(players) do
    if player ~= '' then
      -- All with one score, so that they sort by id, and so by age.
      redis.call('ZADD', history_key(player), 0, id .. ' ' .. (seat - 1))
      redis.call('ZREMRANGEBYRANK', history_key(player), 0, -GAMES_IN_A_HISTORY - 1)
      redis.call('PEXPIRE', history_key(player), lifetime)
    end
  end
  if is_real then
    redis.call('ZADD', GAMES, NOW, id)
    redis.call('ZADD', UNPUBLISHED, NOW, id)
    drop_old_records(keep_ms, keep_count)
  end
end
