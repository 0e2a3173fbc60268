-- A table's last events, kept in its own hash as a ring, so that one command writes a whole move.
-- A gateway that has missed more than these takes a snapshot instead.

local events = {}

-- Those that are kept of the events after `seen`, up to the table's `seq`.
function events.since(id, seen, seq)
  local found = {}
  for wanted = math.max(seen, seq - policy.EVENTS_KEPT, 0) + 1, seq do
    -- The deal takes the first number, and is no event.
    local field = 'e' .. wanted % policy.EVENTS_KEPT
    found[#found + 1] = redis.call('HGET', keys.table(id), field) or nil
  end
  return found
end

return events
