-- Redis's clock, in milliseconds, is the only one that deadlines are measured on. It can step back,
-- as it does in a failover to a machine that is behind. So `now` stands still at the latest time
-- that a timer has seen, until the timer's next tick adds the step to the stored offset.

local time = redis.call('TIME')
local wall = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)
local offset, latest = unpack(redis.call('HMGET', keys.health, 'clock_offset', 'clock_latest'))

local adjusted = wall + tonumber(offset or 0)
local now = math.max(adjusted, tonumber(latest or 0))

-- `wall` is for dates that people read.
return {wall = wall, now = now, stands_still = now > adjusted}
