-- A table's last events, kept in its own hash as a ring, so that one command writes a whole move.
-- A gateway that has missed more than these takes a snapshot instead.
local EVENT_FIELDS = {'e0', 'e1', 'e2', 'e3', 'e4'}

local function event_field(seq) return EVENT_FIELDS[seq % #EVENT_FIELDS + 1] end

-- Those that are kept of the events after `seen`, up to the table's `seq`.
local function events_since(id, seen, seq)
  local events = {}
  for wanted = math.max(seen, seq - #EVENT_FIELDS, 0) + 1, seq do
    -- The deal takes the first number, and is no event.
    events[#events + 1] = redis.call('HGET', table_key(id), event_field(wanted)) or nil
  end
  return events
end
