local events = require 'shard.events'
local heartbeats = require 'shard.heartbeats'

local checks = {}

function checks.claim_due(most)
  -- During an outage no clock runs out, and wake-ups would only pile up in the queue.
  if not heartbeats.healthy_since() then return {} end
  local due = redis.call('ZRANGEBYSCORE', keys.due, '-inf', clock.now, 'LIMIT', 0, most)
  local late_ms = due[1] and clock.now - tonumber(redis.call('ZSCORE', keys.due, due[1]))
  for _, id in ipairs(due) do redis.call('ZADD', keys.due, clock.now + policy.WAKE_CLAIM_MS, id) end
  local soonest = redis.call('ZRANGE', keys.due, 0, 0, 'WITHSCORES')[2]
  return {
    tables = due, late_ms = late_ms,
    next_due_ms = soonest and math.max(0, tonumber(soonest) - clock.now),
  }
end

function checks.inspect_table(id)
  local found = fields.read(keys.table(id or ''), 'seq', 'room', 'players', 'routes', 'state')
  if not (found.seq or found.players or found.state) then return end
  local due = redis.call('ZSCORE', keys.due, id)
  found.is_newer = (tonumber(redis.call('HGET', keys.table(id), 'schema')) or 0) > policy.SCHEMA
  found.now, found.outage = clock.now, not heartbeats.healthy_since()
  found.players = fields.by_seat(found.players or '')
  found.routes = fields.by_seat(found.routes or '')
  found.due_in_ms = due and tonumber(due) - clock.now
  found.events = events.since(id, 0, tonumber(found.seq) or 0)
  return found
end

return checks
