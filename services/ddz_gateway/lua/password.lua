-- Replies {player, the hash of their password} for a user name; both are nil if nobody has it.
return redis.call('HMGET', username_key((options())), 'player', 'password')
