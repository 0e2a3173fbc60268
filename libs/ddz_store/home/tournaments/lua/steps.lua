local deals = require 'home.tournaments.deals'
local games = require 'home.games'
local heads = require 'home.tournaments.heads'
local membership = require 'home.tournaments.membership'
local players = require 'home.players'
local seatings = require 'home.seatings'

local steps = {}

function steps.claim_due(most)
  local due = redis.call('ZRANGEBYSCORE', keys.due_tournaments, '-inf', clock.now,
    'LIMIT', 0, most)
  for _, id in ipairs(due) do
    redis.call('ZADD', keys.due_tournaments, clock.now + policy.WAKE_CLAIM_MS, id)
  end
  return due
end

function steps.load(id, most_results)
  local head = heads.read(id)
  if not head then
    redis.call('ZREM', keys.due_tournaments, id)
    return
  end
  local found = fields.read(keys.tournament(id), 'secret', 'joins', 'taken')
  local last = tonumber(found.taken) + tonumber(most_results)
  found.head, found.may_open_tables = head, seatings.may_open()
  found.results = redis.call('LRANGE', keys.results(id), found.taken, last - 1)
  found.has_more_results = redis.call('LLEN', keys.results(id)) > last
  found.live_games = redis.call('HLEN', keys.live_deals(id))
  found.withheld_records = redis.call('HLEN', keys.withheld(id))
  return found
end

-- A game whose seating was lost frees no seat, so its players would seem to be at another table.
function steps.read_presence(player)
  seatings.free_if_damaged(player)
  local stored = fields.read(keys.player(player), 'epoch', 'banned', 'table', 'gateway', 'seen_at')
  return {
    is_free = stored.epoch and not stored.banned and not stored.table,
    seen_at = stored.gateway and clock.now or stored.seen_at or 0,
  }
end

local function read_entrant(id, player)
  local is_in = membership.status_of(id, player) == 'in'
  local has_account = redis.pcall('HEXISTS', keys.player(player), 'epoch') == 1
  if not (is_in and has_account) then return false end
  seatings.free_if_damaged(player)
  return players.read(player)
end

function steps.load_due_deals(id, most)
  local found = fields.read(keys.tournament(id), 'state', 'key')
  local slots = redis.call('ZRANGEBYSCORE', keys.waiting_deals(id), '-inf', clock.now,
    'LIMIT', 0, most)
  if not (slots[1] and found.key and seatings.may_open()) then return end
  found.deals = {}
  for index, slot in ipairs(slots) do
    local seated = {}
    for player in slot:gmatch('"(.-)"') do seated[#seated + 1] = read_entrant(id, player) end
    found.deals[index] = {slot = slot, players = seated}
  end
  return found
end

function steps.skip(id, slot)
  if redis.call('ZREM', keys.waiting_deals(id), slot) == 1 then
    deals.add_result(id, slot, '', nil, nil, '"skipped"')
  end
end

function steps.release_records(id, version, most)
  if redis.call('HGET', keys.tournament(id), 'version') ~= version then return end
  local tables = redis.call('HKEYS', keys.withheld(id))
  for index = 1, math.min(#tables, tonumber(most)) do
    local stored = redis.call('HGET', keys.withheld(id), tables[index])
    local kind, seated, record = stored:match('^([^\n]*)\n([^\n]*)\n(.*)$')
    if record then games.file_late(tables[index], kind, fields.by_seat(seated), record) end
    redis.call('HDEL', keys.withheld(id), tables[index])
  end
end

function steps.abort_lost_games(id)
  -- While tables are opening this is asked on every heartbeat, and nothing waits for it yet.
  if redis.call('EXISTS', keys.waiting_deals(id)) == 1 then return end
  for _, table_id in ipairs(redis.call('HKEYS', keys.live_deals(id))) do
    if redis.call('EXISTS', keys.seating(table_id)) == 0 then deals.finish(id, table_id) end
  end
end

return steps
