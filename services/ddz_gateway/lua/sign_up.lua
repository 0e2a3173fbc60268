-- Opens an account. Replies 0, or the seconds to wait when the address has had its share.
-- uses: chips tries
local player, digest, name, balance, address, per_minute = options()

if per_minute ~= '0' then
  local wait = wait_for_try('signups:' .. address, per_minute)
  if wait > 0 then return wait end
  count_try('signups:' .. address, 60)
end
redis.call('HSET', player_key(player), 'name', name, 'games', 0, 'wins', 0,
  'epoch', 0, 'counter', 0, 'tokens', digest)
add_chips(player, balance, 'sign-up')
redis.call('SET', token_key(digest), player)
if is_simulated(player) then
  prolong_simulated(player)
else
  redis.call('HINCRBY', CHIPS, 'issued', balance)
end
return 0
