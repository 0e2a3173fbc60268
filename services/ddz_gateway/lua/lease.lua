-- Renews a gateway's lease. Replies with the age in milliseconds of the newest beat that got
-- through each of the queues named in the rows, or {} where none has.
-- uses: presence
redis.call('ZADD', GATEWAYS, NOW + LEASE_MS, (options()))
return for_each_row(function(queue)
  local sent_at = redis.call('HGET', HEALTH, queue)
  return {sent_at and NOW - tonumber(sent_at) or nil}
end)
