-- A place in a queue is stored twice, in the room's queue and on the player. These change both.
local function enter_queue(player, room)
  redis.call('ZADD', queue_key(lane(room, player)), NOW, player)
  redis.call('HSET', player_key(player), 'room', room)
end

local function leave_queue(player, room)
  if room then
    redis.call('ZREM', queue_key(lane(room, player)), player)
    redis.call('HDEL', player_key(player), 'room')
  end
end
