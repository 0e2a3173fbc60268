-- Replies {live tables, 1 in an outage, 1 while new tables wait, {players waiting} for each room}.
-- uses: health
local waiting = for_each_row(function(room)
  return {redis.call('ZCARD', queue_key(room)) + redis.call('ZCARD', queue_key(lane(room, 'sim')))}
end)
return {redis.call('ZCARD', DUE), healthy_since() and 0 or 1, may_open_tables() and 0 or 1, waiting}
