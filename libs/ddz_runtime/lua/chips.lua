-- Every change to a balance goes through here.
local RECENT_BALANCES_MS = 600000

local function add_chips(player, amount)
  redis.call('HINCRBY', player_key(player), 'balance', amount)
  if is_simulated(player) then return end -- Their chips are not among those issued.
  -- An audit reads balances a page at a time, and then reads again those that changed meanwhile.
  redis.call('ZADD', RECENT_BALANCES, NOW, player)
  local stale = redis.call('ZRANGEBYSCORE', RECENT_BALANCES, '-inf', NOW - RECENT_BALANCES_MS,
    'LIMIT', 0, 4)
  if stale[1] then redis.call('ZREM', RECENT_BALANCES, unpack(stale)) end
end
