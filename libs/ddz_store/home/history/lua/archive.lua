local corrections = require 'home.history.corrections'
local rest = require 'home.rest'
local simulated = require 'home.simulated'

local archive = {}

local function words(text)
  local found = {}
  for word in (text or ''):gmatch('%S+') do found[#found + 1] = word end
  return found
end

local function read_game(id, ...)
  local is_read, game = pcall(fields.read, keys.game(id), 'players', ...)
  game = is_read and game or {}
  game.players = fields.by_seat(game.players or '')
  return game
end

local function has_account(player)
  return not simulated.is(player) and redis.call('EXISTS', keys.player(player)) == 1
end

local function waiting_game(id, filed_at)
  local game = read_game(id, 'record', 'schema')
  game.is_newer = (tonumber(game.schema) or 0) > policy.SCHEMA
  game.table, game.filed_at, game.deleted = id, filed_at, {}
  for _, player in ipairs(game.players) do
    if player ~= '' and not has_account(player) then game.deleted[#game.deleted + 1] = player end
  end
  return game
end

-- Either games or corrections, whichever came first: a game's rating depends on all before it.
local function read_in_order(most)
  local applied = tonumber(redis.call('HGET', keys.archive, 'corrected') or 0)
  local pending, games, due = corrections.read(applied, most), {}, {}
  local oldest = redis.call('ZRANGEBYSCORE', keys.games, '-inf',
    pending[1] and pending[1].at or '+inf', 'WITHSCORES', 'LIMIT', 0, most)
  for index = 1, #oldest, 2 do
    games[#games + 1] = waiting_game(oldest[index], oldest[index + 1])
  end
  local next_game_at = redis.call('ZRANGE', keys.games, 0, 0, 'WITHSCORES')[2]
  for _, correction in ipairs(pending) do
    if next_game_at and tonumber(next_game_at) <= tonumber(correction.at) then break end
    due[#due + 1] = correction
  end
  return {
    games = games, corrections = due, corrected = applied + #due,
    has_more = #pending > 0 or #games == most,
  }
end

function archive.read_waiting(database, batches, most)
  local last = fields.read(keys.archive, 'database', 'batches', 'read_at')
  local is_other = last.database and last.database ~= database
  if is_other and clock.now - tonumber(last.read_at) < policy.ARCHIVE_HANDOVER_MS then
    return {now = clock.wall, is_taken_elsewhere = true, corrected = 0}
  end
  local starts_again = is_other or tonumber(last.batches or 0) > tonumber(batches)
  if starts_again then
    redis.call('ZUNIONSTORE', keys.games, 2, keys.games, keys.archived, 'AGGREGATE', 'MIN')
    redis.call('DEL', keys.archived)
    redis.call('HDEL', keys.archive, 'corrected')
  end
  redis.call('HSET', keys.archive, 'database', database, 'batches', batches, 'read_at', clock.now)
  local waiting = read_in_order(tonumber(most))
  waiting.now, waiting.starts_again = clock.wall, starts_again
  waiting.deleted_players = redis.call('SRANDMEMBER', keys.deleted, most)
  return waiting
end

function archive.mark_archived(database, batches, games, deleted_players, corrected)
  local last = fields.read(keys.archive, 'database', 'batches')
  if last.database ~= database then return end
  redis.call('HSET', keys.archive, 'batches', math.max(tonumber(last.batches), tonumber(batches)))
  if corrected then redis.call('HSET', keys.archive, 'corrected', corrected) end
  if games then
    local scored, ids = words(games), {}
    for index = 2, #scored, 2 do ids[#ids + 1] = scored[index] end
    redis.call('ZADD', keys.archived, unpack(scored))
    redis.call('ZREM', keys.games, unpack(ids))
    redis.pcall('ZREM', keys.practice, unpack(ids))
  end
  if deleted_players then redis.call('SREM', keys.deleted, unpack(words(deleted_players))) end
end

function archive.may_rest()
  local applied = tonumber(redis.call('HGET', keys.archive, 'corrected') or 0)
  return rest.is_resting() and redis.call('LLEN', keys.corrections) <= applied
    and redis.call('EXISTS', keys.games, keys.deleted, keys.ended_tournaments) == 0
end

function archive.measure_backlog()
  local filed_at = redis.call('ZRANGE', keys.games, 0, 0, 'WITHSCORES')[2]
  return {
    games = redis.call('ZCARD', keys.games),
    oldest_age_ms = clock.now - tonumber(filed_at or clock.now),
  }
end

function archive.holds_all_games_of(player)
  local dropped_until = tonumber(redis.call('HGET', keys.archive, 'dropped_until') or -1)
  return tonumber(redis.call('HGET', keys.player(player), 'signed_up_at') or 0) > dropped_until
end

return archive
