-- Records that a beat got through a work queue.
-- uses: health
local FRESH_MS = 1000
local queue, sent_at = options()

if tonumber(sent_at) > tonumber(redis.call('HGET', HEALTH, queue) or 0) then
  redis.call('HSET', HEALTH, queue, sent_at)
end
-- Only the table queue carries moves, so only it decides whether players had their time.
if queue == 'table' and NOW - tonumber(sent_at) <= FRESH_MS then
  redis.call('HSET', HEALTH, 'since', healthy_since() or NOW, 'fresh_at', NOW)
end
return 0
