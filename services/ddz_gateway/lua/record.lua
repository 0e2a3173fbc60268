return redis.call('GET', game_key((options())))
