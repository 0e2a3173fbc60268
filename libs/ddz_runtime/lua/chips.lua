-- Every change to a balance goes through here.
local RECENT_BALANCES_MS = 600000
local MOVEMENTS_KEPT = 20

local function add_chips(player, amount, why)
  local balance = redis.call('HINCRBY', player_key(player), 'balance', amount)
  if is_simulated(player) then return end -- Their chips are not among those issued.
  redis.call('LPUSH', movements_key(player), string.format('%d %s %d %s', NOW, amount, balance, why))
  redis.call('LTRIM', movements_key(player), 0, MOVEMENTS_KEPT - 1)
  -- An audit reads balances a page at a time, and then reads again those that changed meanwhile.
  redis.call('ZADD', RECENT_BALANCES, NOW, player)
  local stale = redis.call('ZRANGEBYSCORE', RECENT_BALANCES, '-inf', NOW - RECENT_BALANCES_MS,
    'LIMIT', 0, 4)
  if stale[1] then redis.call('ZREM', RECENT_BALANCES, unpack(stale)) end
end

-- A negative amount goes to the house.
local function give_from_house(player, amount, why)
  if amount == 0 then return end
  add_chips(player, string.format('%d', amount), why)
  if not is_simulated(player) then
    redis.call('HINCRBY', CHIPS, 'house', string.format('%d', -amount))
  end
end

-- What can be taken from a player while leaving enough for the worst loss of a game under way.
local function spare_chips(player)
  local balance, id = unpack(redis.call('HMGET', player_key(player), 'balance', 'table'))
  local reserve = id and redis.call('HGET', table_key(id), 'reserve') or 0
  return math.max(0, tonumber(balance) - tonumber(reserve))
end
