-- Forgets the games in the rows, which have been published, and claims the next that have not: they
-- are put off, so that another timer takes over if this one fails. Replies {{id, record}, ...}.
local CLAIM_MS = 10000
for_each_row(function(id) redis.call('ZREM', UNPUBLISHED, id) end)

local claimed = {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', UNPUBLISHED, '-inf', NOW, 'LIMIT', 0, (options()))) do
  local record = redis.pcall('HGET', game_key(id), 'record')
  if type(record) == 'string' then
    redis.call('ZADD', UNPUBLISHED, NOW + CLAIM_MS, id)
    claimed[#claimed + 1] = {id, record}
  else
    redis.call('ZREM', UNPUBLISHED, id)
  end
end
return claimed
