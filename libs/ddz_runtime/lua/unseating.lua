local function free_seat(player)
  local room = redis.call('HGET', player_key(player), 'room')
  if room then redis.call('HINCRBY', PLAYING, lane(room, player), -1) end
  redis.call('HDEL', player_key(player), 'table', 'room')
end
