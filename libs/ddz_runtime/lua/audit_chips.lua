-- Ends an audit. Replies {format, issued, house, {player, balance, ...}} with the balances that
-- changed since it began, all read at one instant.
local balances = {}
for _, player in ipairs(redis.call('ZRANGEBYSCORE', RECENT_BALANCES, (options()), '+inf')) do
  local balance = redis.pcall('HGET', player_key(player), 'balance')
  balances[#balances + 1] = player
  if redis.call('EXISTS', player_key(player)) == 0 then balance = 'deleted' end
  balances[#balances + 1] = type(balance) == 'string' and balance or ''
end
local chips = redis.call('HMGET', CHIPS, 'issued', 'house')
return {redis.call('GET', FORMAT), chips[1] or '0', chips[2] or '0', balances}
