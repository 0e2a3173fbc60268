-- A tournament's part of the audit.
local shards = require 'home.shards'

local checks = {}

local function check_entrants(id, counted, complain)
  local found = 0
  for _, row in ipairs(redis.call('HVALS', keys.entrants(id))) do
    if not row:find(' removed ', 1, true) then found = found + 1 end
  end
  if found ~= tonumber(counted) then
    complain('tournament %s counts %s entrants, but has %d', id, tostring(counted), found)
  end
end

-- Every table that the head waits for has one deal waiting, live, or with a result to be taken in.
local function check_tables(id, state, taken, complain)
  local found = redis.call('ZCARD', keys.waiting_deals(id))
    + redis.call('HLEN', keys.live_deals(id)) + redis.call('LLEN', keys.results(id)) - taken
  local awaited = state.phase == 'playing' and state.tables_playing or 0
  if state.stage == 'running' and found ~= awaited then
    complain('tournament %s waits for %d tables, but has %d', id, awaited, found)
  end
end

function checks.check_tournament(id, complain)
  local head = fields.read(keys.tournament(id), 'state', 'entrants', 'taken')
  local state, due = cjson.decode(head.state), redis.call('ZSCORE', keys.due_tournaments, id)
  check_entrants(id, head.entrants, complain)
  check_tables(id, state, tonumber(head.taken), complain)
  if state.phase == 'ended' then return end
  local is_worked = (shards.heartbeat_age('matchmaking') or math.huge) < policy.OUTAGE_MS
  if not due then
    complain('tournament %s is not due, so it will never end', id)
  elseif is_worked and tonumber(due) > 0 and clock.now - tonumber(due) > policy.OVERDUE_MS then
    complain('tournament %s has been due for %d s', id, math.floor((clock.now - due) / 1000))
  end
end

return checks
