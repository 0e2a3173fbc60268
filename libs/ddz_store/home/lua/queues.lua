-- A place in a queue is stored twice, in the room's queue and on the player. These change both.
local players = require 'home.players'
local simulated = require 'home.simulated'

local queues = {}

function queues.enter(player, room)
  redis.call('ZADD', keys.queue(simulated.lane(room, player)), clock.now, player)
  redis.call('HSET', keys.player(player), 'room', room)
end

function queues.leave(player)
  local room, seated_at = unpack(redis.call('HMGET', keys.player(player), 'room', 'table'))
  if seated_at or not room then return end
  redis.call('ZREM', keys.queue(simulated.lane(room, player)), player)
  redis.call('HDEL', keys.player(player), 'room')
end

-- Those who have waited longest in a room's lane. A damaged entry is dropped.
function queues.read(lane, most)
  local line = {}
  local entries = redis.call('ZRANGE', keys.queue(lane), 0, tonumber(most) - 1, 'WITHSCORES')
  for index = 1, #entries, 2 do
    local player = players.read(entries[index])
    if player.room and not player.table and simulated.lane(player.room, player.id) == lane then
      line[#line + 1] = {player = player, since = tonumber(entries[index + 1])}
    else
      redis.call('ZREM', keys.queue(lane), player.id)
    end
  end
  return line
end

function queues.count_players(room)
  return {
    waiting = redis.call('ZCARD', keys.queue(room)),
    playing = redis.call('SCARD', keys.playing(room)),
    simulated_waiting = redis.call('ZCARD', keys.queue(simulated.lane_of_all(room))),
  }
end

return queues
