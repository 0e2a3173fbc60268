local heartbeats = {}

-- Since when this shard's players have been served without a break, or false during an outage.
function heartbeats.healthy_since()
  if clock.stands_still then return false end
  local fresh_at, since = unpack(redis.call('HMGET', keys.health, 'fresh_at', 'since'))
  return fresh_at and clock.now - tonumber(fresh_at) <= policy.OUTAGE_MS and tonumber(since)
end

function heartbeats.record(sent_at, any_gateway_serves, ailing_gateways, rest_ms)
  local age = clock.now - tonumber(sent_at)
  if age < 0 or age > policy.FRESH_HEARTBEAT_MS then return end
  redis.call('HSET', keys.health, 'ailing_gateways', ailing_gateways or '')
  if any_gateway_serves then
    redis.call('HSET', keys.health, 'since', heartbeats.healthy_since() or clock.now,
      'fresh_at', clock.now + tonumber(rest_ms))
  end
end

function heartbeats.status()
  return {live_tables = redis.call('ZCARD', keys.due), outage = not heartbeats.healthy_since()}
end

return heartbeats
