local deals = require 'home.daily.deals'
local simulated = require 'home.simulated'

local standings = {}

-- A day's list is sorted by one number, the merit. A point outweighs any sum of margins.
local POINT = 100000
-- A list is read in pages, of which banned accounts may fill this many.
local PAGE, MOST_PAGES = 200, 10

function standings.merit_of(points, margin)
  return points * POINT + margin
end

-- The last day that counted, the run of days that it ended, and the longest run.
local function read_streak(player)
  local stored = fields.read(keys.player(player), 'streak_day', 'streak', 'best_streak')
  return tonumber(stored.streak_day) or 0, tonumber(stored.streak) or 0,
    tonumber(stored.best_streak) or 0
end

local function extend_streak(day, player)
  local last_day, streak, best = read_streak(player)
  if tonumber(day) <= last_day or redis.call('EXISTS', keys.player(player)) == 0 then return end
  streak = tonumber(day) == last_day + 1 and streak + 1 or 1
  redis.call('HSET', keys.player(player), 'streak_day', day, 'streak', streak,
    'best_streak', math.max(streak, best))
end

function standings.score(id, score, par, points, given_up, moves)
  local deal = deals.find_unscored(id)
  if not deal then return end
  if not simulated.is(deal.player) then
    -- The streak first: it can be repeated, should the list turn out to be damaged.
    if not given_up then extend_streak(deal.day, deal.player) end
    local list = keys.daily_list(deal.day)
    redis.call('ZINCRBY', list, standings.merit_of(points, score - par), deal.player)
    redis.call('PEXPIRE', list, deals.KEPT_MS)
  end
  redis.call('HSET', keys.par(id), 'score', score, 'par', par, 'points', points,
    'given_up', given_up or 0, 'moves', moves)
  redis.call('ZREM', keys.daily_unscored, id)
end

function standings.read_deals(day, player)
  local begun = {}
  for index, id in ipairs(redis.call('LRANGE', keys.daily(day, player), 0, -1)) do
    local deal = fields.read(keys.par(id), 'score', 'par', 'points', 'given_up')
    deal.table, deal.given_up = id, deal.given_up == '1'
    deal.margin = deal.points and deal.score - deal.par
    begun[index] = deal
  end
  return begun
end

function standings.read_day(player, day, today, id)
  local deal = id and fields.read(keys.par(id), 'day', 'player')
  if deal and deal.player == player then day = deal.day end
  local last_day, streak, best = read_streak(player)
  return {
    day = day, deals = standings.read_deals(day, player),
    streak = last_day >= today - 1 and streak or 0, best_streak = best,
  }
end

-- A `Standing` without its rank; or nothing, for an account that is not shown.
local function describe(day, player, merit)
  local account = fields.read(keys.player(player), 'name', 'avatar', 'banned')
  if not account.name or account.banned then return end
  local points = math.floor(merit / POINT + 0.5)
  return {
    id = player, name = account.name, avatar = account.avatar or 0, merit = merit,
    points = points, margin = merit - points * POINT,
    deals = redis.call('LLEN', keys.daily(day, player)),
  }
end

-- Also returns the merits of the accounts that it passed over.
local function read_best(day, most)
  local shown, hidden = {}, {}
  for first = 0, PAGE * MOST_PAGES - 1, PAGE do
    local page =
      redis.call('ZREVRANGE', keys.daily_list(day), first, first + PAGE - 1, 'WITHSCORES')
    for index = 1, #page, 2 do
      if #shown == most then return shown, hidden end
      local merit, above = tonumber(page[index + 1]), shown[#shown]
      local standing = describe(day, page[index], merit)
      if standing then
        standing.rank = above and above.merit == merit and above.rank or #shown + 1
        shown[#shown + 1] = standing
      else
        hidden[#hidden + 1] = merit
      end
    end
    if #page < 2 * PAGE then break end
  end
  return shown, hidden
end

function standings.read_list(day, most, player)
  local shown, hidden = read_best(day, tonumber(most))
  local merit = player and redis.call('ZSCORE', keys.daily_list(day), player)
  local own = merit and describe(day, player, tonumber(merit))
  if own then
    own.rank = redis.call('ZCOUNT', keys.daily_list(day), '(' .. merit, '+inf') + 1
    for _, other in ipairs(hidden) do
      if other > own.merit then own.rank = own.rank - 1 end
    end
  end
  return {players = shown, own = own}
end

function standings.find_par_game(id)
  local game = fields.read(keys.par(id or ''), 'seat', 'moves')
  return game.moves and game
end

return standings
