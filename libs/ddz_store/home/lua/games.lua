-- Finished games: paying them, and keeping their records.
local chips = require 'home.chips'
local daily_deals = require 'home.daily.deals'
local parties = require 'home.parties'
local seatings = require 'home.seatings'
local simulated = require 'home.simulated'
local tournament_deals = require 'home.tournaments.deals'

local games = {}

local function check_payable(players, deltas)
  for seat, player in ipairs(players) do
    if deltas[seat] ~= '0' then chips.check_account(player ~= '' and player) end
  end
end

local function pay(id, player, delta)
  if delta == '0' then return end
  if player == '' then return chips.add_to_house(delta) end
  chips.add(player, delta, 'game ' .. id)
  redis.call('HINCRBY', keys.player(player), 'games', 1)
  if tonumber(delta) > 0 then redis.call('HINCRBY', keys.player(player), 'wins', 1) end
end

local function list_game(id, kind)
  redis.call('ZADD', keys.unpublished, clock.now, id)
  redis.call('ZADD', keys.games, clock.now, id)
  if kind == 'practice' or kind == 'aborted practice' then
    redis.call('ZADD', keys.practice, clock.now, id)
  end
end

-- Keeps the record, who was paid what, and the game's place in each player's history.
local function file(id, game)
  redis.call('DEL', keys.game(id))
  redis.call('HSET', keys.game(id), 'record', game.record, 'schema', policy.SCHEMA,
    'players', table.concat(game.players, ','), 'deltas', table.concat(game.deltas, ','))
  local is_real = false
  for seat, player in ipairs(game.players) do
    if player ~= '' then
      -- All with one score, so that they sort by id, and so by age.
      redis.pcall('ZADD', keys.history(player), 0, id .. ' ' .. (seat - 1))
      if simulated.is(player) then
        redis.call('PEXPIRE', keys.history(player), policy.SIMULATED_RECORD_MS)
      else
        is_real = true
      end
    end
  end
  -- A load test's games would push out real ones, and have no place in an archive.
  if is_real then return pcall(list_game, id, game.kind) end
  redis.call('PEXPIRE', keys.game(id), policy.SIMULATED_RECORD_MS)
end

-- For a record that was withheld. One of its players may have deleted their account since.
function games.file_late(id, kind, players, record)
  file(id, {kind = kind, players = players, record = record, deltas = {0, 0, 0}})
  for _, player in ipairs(players) do
    if player ~= '' and redis.call('EXISTS', keys.player(player)) == 0 then
      redis.call('SADD', keys.still_named, player)
    end
  end
end

-- Only a game that still has its seating is paid, and paying deletes that: so none is paid twice.
-- After `check_payable` nothing can fail. A damaged list is left out, and the audit reports it.
function games.settle(id, record, deltas, scores, record_if_unpayable, kind, summary)
  local seating = seatings.find(id)
  if not seating then
    return {was_unpayable = redis.pcall('HGET', keys.game(id), 'unpayable') == '1'}
  end
  local game = {
    players = seating.players, record = record, kind = kind,
    deltas = fields.by_seat(deltas), scores = fields.by_seat(scores),
  }
  local is_payable, problem = pcall(check_payable, game.players, game.deltas)
  if not is_payable then
    problem = type(problem) == 'table' and problem.err or tostring(problem)
    if not (problem:find('corrupt:') or problem:find('WRONGTYPE')) then error(problem, 0) end
    game.record, game.deltas, game.scores = record_if_unpayable, {'0', '0', '0'}, {'0', '0', '0'}
  end

  seatings.close(id)
  for seat, player in ipairs(game.players) do
    pay(id, player, game.deltas[seat])
    if player ~= '' and redis.pcall('HGET', keys.player(player), 'table') == id then
      seatings.free_seat(player)
      redis.call('HSET', keys.player(player), 'last_game', id)
      if not kind:find('aborted') then redis.pcall('ZREM', keys.new_guests, player) end
    end
  end
  -- Resigning takes no time, so a loop of it could fill Redis. Daily deals are few.
  local is_daily = seating.room == policy.DAILY_ROOM
  if seating.withheld then
    pcall(tournament_deals.withhold, seating.tournament, id, game)
  elseif kind ~= 'aborted practice' or seating.called_off or is_daily then
    file(id, game)
  end
  if seating.tournament then
    pcall(tournament_deals.finish, seating.tournament, id, game.players, game.scores, summary)
  end
  if is_daily then pcall(daily_deals.note_settled, id, seating.called_off) end
  if not is_payable then redis.call('HSET', keys.game(id), 'unpayable', 1) end
  if (seating.party or '') ~= '' then
    pcall(parties.add_result, seating.party, id, game.players, game.scores)
  end
  return {was_unpayable = not is_payable, problem = problem}
end

function games.find_record(id)
  return id and redis.call('HGET', keys.game(id), 'record')
end

function games.list_history(player, before, most)
  local newest, page = before and '(' .. before or '+', {}
  local entries = redis.call('ZREVRANGEBYLEX', keys.history(player), newest, '-', 'LIMIT', 0, most)
  for index, entry in ipairs(entries) do
    local id, seat = entry:match('^(%S+) (%d)$')
    page[index] = {table = id, seat = seat, record = games.find_record(id)}
  end
  return page
end

function games.claim_unpublished(most)
  local claimed = {}
  local due = redis.call('ZRANGEBYSCORE', keys.unpublished, '-inf', clock.now, 'LIMIT', 0, most)
  for _, id in ipairs(due) do
    local record = redis.pcall('HGET', keys.game(id), 'record')
    if type(record) == 'string' then
      redis.call('ZADD', keys.unpublished, clock.now + policy.PUBLISH_CLAIM_MS, id)
      claimed[#claimed + 1] = {table = id, record = record}
    else
      redis.call('ZREM', keys.unpublished, id)
    end
  end
  return claimed
end

function games.mark_published(id)
  redis.call('ZREM', keys.unpublished, id)
end

return games
