-- Replies {waiting, playing} for each room.
return for_each_row(function(room)
  return {redis.call('ZCARD', queue_key(room)), tonumber(redis.call('HGET', PLAYING, room) or 0)}
end)
