return redis.call('HGET', game_key((options())), 'record')
