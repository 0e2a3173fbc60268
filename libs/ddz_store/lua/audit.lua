local daily = require 'home.daily.checks'
local heartbeats = require 'shard.heartbeats'
local seatings = require 'home.seatings'
local simulated = require 'home.simulated'
local tournaments = require 'home.tournaments.checks'

local audit = {}
local problems, tables, balances = {}, {}, {}

local function complain(...)
  problems[#problems + 1] = string.format(...)
end

local check = {}

function check.player(player)
  local stored = fields.read(keys.player(player), 'balance', 'table', 'room', 'gateway')
  local id, room, gateway = stored.table, stored.room, stored.gateway
  if not simulated.is(player) then
    balances[#balances + 1] = {player = player, stored = stored.balance or ''}
  end
  local seating = id and seatings.find(id)
  if id and not (seating and table.concat(seating.players):find(player, 1, true)) then
    complain('player %s is seated at %s, which is no live table of theirs', player, id)
  elseif room and not id
      and not redis.call('ZSCORE', keys.queue(simulated.lane(room, player)), player) then
    complain('player %s is waiting for room %s but is not in its queue', player, room)
  end
  if gateway and not redis.call('ZSCORE', keys.gateways, gateway) then
    complain('player %s is on line at gateway %s, which has no lease', player, gateway)
  end
end

function check.seating(id)
  local seating = seatings.find(id)
  if not seating then return complain('table %s has no readable list of players', id) end
  -- A restore calls games off, and leaves them with no table.
  tables[#tables + 1] = {id = id, is_dealt = seating.copied and not seating.called_off}
  if not redis.call('ZSCORE', keys.seatings, id) then
    complain('the seating of table %s is not listed, so its changes may never be copied', id)
  end
  for _, player in ipairs(seating.players) do
    if player ~= '' and redis.call('HGET', keys.player(player), 'table') ~= id then
      complain('table %s seats player %s, who is not there', id, player)
    end
  end
end

function check.table(id)
  if redis.call('HGET', keys.table(id), 'settled') then return end
  tables[#tables + 1] = {id = id, is_dealt = true}
  local due, since = tonumber(redis.call('ZSCORE', keys.due, id)), heartbeats.healthy_since()
  if not due then
    complain('table %s is not due, so its clocks will never run out', id)
  elseif since and clock.now - math.max(since, due) > policy.OVERDUE_MS then
    complain('table %s has been due for %d s', id, math.floor((clock.now - due) / 1000))
  end
end

function check.queue(lane)
  for _, player in ipairs(redis.call('ZRANGE', keys.queue(lane), 0, policy.KEYS_A_PAGE - 1)) do
    local stored = fields.read(keys.player(player), 'room', 'table', 'gateway')
    if simulated.lane(stored.room or '', player) ~= lane or stored.table or not stored.gateway then
      complain('the queue of room %s holds player %s, who is not waiting there', lane, player)
    end
  end
end

function check.tournament(id) tournaments.check_tournament(id, complain) end
function check.daily(name) daily.check_players_day(name, complain) end

-- A payment passes over these if they are damaged, so nothing else would tell of it.
function check.movements(player) redis.call('LLEN', keys.movements(player)) end
function check.history(player) redis.call('ZCARD', keys.history(player)) end
function check.playing(room) redis.call('SCARD', keys.playing(room)) end

local function check_shared_lists()
  for key, count in pairs({
    [keys.games] = 'ZCARD', [keys.unpublished] = 'ZCARD', [keys.ready_parties] = 'ZCARD',
    [keys.admin_log] = 'LLEN', [keys.archived] = 'ZCARD', [keys.deleted] = 'SCARD',
    [keys.refunds] = 'SCARD', [keys.sign_ups] = 'HLEN', [keys.practice] = 'ZCARD',
    [keys.listed] = 'ZCARD', [keys.new_guests] = 'ZCARD', [keys.still_named] = 'SCARD',
    [keys.names] = 'ZCARD', [keys.member_looks] = 'ZCARD', [keys.daily_unscored] = 'ZCARD',
    [keys.due_tournaments] = 'ZCARD', [keys.ended_tournaments] = 'ZCARD',
    [keys.listed_tournaments] = 'SCARD',
  }) do
    if not pcall(redis.call, count, key) then complain('%s cannot be read', key) end
  end
end

function audit.check_page(cursor)
  if cursor == '0' then check_shared_lists() end
  local page = redis.call('SCAN', cursor, 'MATCH', keys.prefix .. '*', 'COUNT', policy.KEYS_A_PAGE)
  for _, key in ipairs(page[2]) do
    local kind, id = key:sub(#keys.prefix + 1):match('^(%a+):(.+)$')
    if check[kind] and not pcall(check[kind], id) then complain('%s cannot be read', key) end
  end
  return {
    now = clock.now, cursor = page[1], problems = problems, tables = tables,
    balances = balances,
  }
end

function audit.read_chips(since)
  for _, player in ipairs(redis.call('ZRANGEBYSCORE', keys.recent_balances, since, '+inf')) do
    local stored = redis.pcall('HGET', keys.player(player), 'balance')
    local exists = redis.call('EXISTS', keys.player(player)) == 1
    balances[#balances + 1] = {
      player = player, stored = exists and (type(stored) == 'string' and stored or ''),
    }
  end
  local chips = fields.read(keys.chips, 'issued', 'house')
  return {
    format = redis.call('GET', keys.format), issued = chips.issued or '0',
    house = chips.house or '0', balances = balances,
  }
end

return audit
