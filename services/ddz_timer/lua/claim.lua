-- Claims the tables that are due by putting them off a little, so that another timer takes over
-- any that this one fails to wake. Replies {tables, milliseconds until the next is due or -1,
-- milliseconds for which the first has been due}.
-- uses: health
local CLAIM_MS = 1000
local limit = options()

-- During an outage no clock runs out, and wake-ups would only pile up in the queue.
if not healthy_since() then return {{}, -1, 0} end

local tables = redis.call('ZRANGEBYSCORE', DUE, '-inf', NOW, 'LIMIT', 0, limit)
local late = tables[1] and NOW - tonumber(redis.call('ZSCORE', DUE, tables[1])) or 0
for _, id in ipairs(tables) do redis.call('ZADD', DUE, NOW + CLAIM_MS, id) end
local soonest = redis.call('ZRANGE', DUE, 0, 0, 'WITHSCORES')[2]
return {tables, soonest and math.max(0, tonumber(soonest) - NOW) or -1, late}
