-- A deal is in `daily_unscored` from the commit that seats it until it is scored or given back.

local deals = {}

local DAY_MS = 86400000
deals.KEPT_MS = policy.DAILY_DAYS_KEPT * DAY_MS

local function look_again(id, in_ms)
  redis.call('ZADD', keys.daily_unscored, clock.now + in_ms, id)
end

function deals.find_unscored(id)
  local deal = fields.read(keys.par(id), 'day', 'player', 'seat', 'points')
  return deal.day and not deal.points and deal
end

function deals.count_begun(day, player)
  return redis.call('LLEN', keys.daily(day, player))
end

function deals.begin(id, day, players)
  day = string.format('%d', day)
  for seat, player in ipairs(players) do
    if player ~= '' then
      redis.call('RPUSH', keys.daily(day, player), id)
      redis.call('HSET', keys.par(id), 'day', day, 'player', player, 'seat', seat - 1)
      redis.call('PEXPIRE', keys.daily(day, player), deals.KEPT_MS)
      redis.call('PEXPIRE', keys.par(id), deals.KEPT_MS)
    end
  end
  -- Its settlement brings this forward. A damaged seating is never settled.
  look_again(id, policy.SEATING_RECHECK_MS)
end

function deals.give_back(id)
  local deal = deals.find_unscored(id)
  if not deal then return end
  redis.call('LREM', keys.daily(deal.day, deal.player), 0, id)
  redis.call('DEL', keys.par(id))
  redis.call('ZREM', keys.daily_unscored, id)
end

-- Only the seating knows an operator's abort from a resignation: their records are alike.
function deals.note_settled(id, is_called_off)
  if is_called_off then deals.give_back(id) else look_again(id, 0) end
end

function deals.claim_unscored(most)
  local ended = {}
  local due = redis.call('ZRANGEBYSCORE', keys.daily_unscored, '-inf', clock.now, 'LIMIT', 0, most)
  for _, id in ipairs(due) do
    local is_sound, deal = pcall(deals.find_unscored, id)
    if not (is_sound and deal) then
      redis.call('ZREM', keys.daily_unscored, id)
    elseif redis.call('EXISTS', keys.seating(id)) == 1 then
      look_again(id, policy.SEATING_RECHECK_MS)
    else
      look_again(id, policy.PAR_CLAIM_MS)
      ended[#ended + 1] = id
    end
  end
  return ended
end

function deals.read_ended(id)
  local deal = deals.find_unscored(id)
  -- After a failover that lost its settlement, par may come for a game that seems to go on.
  if not deal or redis.call('EXISTS', keys.seating(id)) == 1 then return end
  return {table = id, seat = deal.seat, record = redis.call('HGET', keys.game(id), 'record')}
end

-- For a deleted account. The server's day may be one ahead of UTC's, or one behind.
function deals.forget(player)
  local today = math.floor(clock.wall / DAY_MS)
  for number = today - policy.DAILY_DAYS_KEPT - 2, today + 1 do
    local day = string.format('%d', number)
    for _, id in ipairs(redis.call('LRANGE', keys.daily(day, player), 0, -1)) do
      redis.call('DEL', keys.par(id))
    end
    if redis.call('DEL', keys.daily(day, player)) == 1 then
      redis.call('ZREM', keys.daily_list(day), player)
    end
  end
end

return deals
