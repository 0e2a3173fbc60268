-- Opens an account. Replies 0, or the seconds to wait when the address has had its share.
-- uses: chips
local player, digest, name, balance, address, per_minute = options()

if per_minute ~= '0' then
  local count = redis.call('INCR', signups_key(address))
  if count == 1 then redis.call('EXPIRE', signups_key(address), 60) end
  if count > tonumber(per_minute) then
    return math.max(1, redis.call('TTL', signups_key(address)))
  end
end
redis.call('HSET', player_key(player), 'name', name, 'games', 0, 'wins', 0,
  'epoch', 0, 'counter', 0)
add_chips(player, balance)
redis.call('SET', token_key(digest), player)
if is_simulated(player) then
  redis.call('HSET', player_key(player), 'token', digest)
  prolong_simulated(player)
else
  redis.call('HINCRBY', CHIPS, 'issued', balance)
end
return 0
