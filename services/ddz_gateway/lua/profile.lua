-- Replies {id, name, balance, games, wins, username} for a token, or nothing.
local player = redis.call('GET', token_key((options())))
if not player or redis.call('EXISTS', player_key(player)) == 0 then return false end
return {player,
  unpack(redis.call('HMGET', player_key(player), 'name', 'balance', 'games', 'wins', 'username'))}
