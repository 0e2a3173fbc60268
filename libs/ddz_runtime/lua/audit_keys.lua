-- Checks one page of keys, reading only. Replies {now, next cursor, problems, live tables,
-- {player, balance, ...}}. Each check sees one instant, so play can go on between pages.
-- uses: health
local PAGE = 500
local OVERDUE_MS = 30000
local problems, tables, balances = {}, {}, {}

local function complain(...)
  problems[#problems + 1] = string.format(...)
end

local function is_live(id)
  local stored = redis.pcall('HMGET', table_key(id), 'players', 'settled')
  return stored[1] and not stored[2] and stored[1]
end

local check = {}

function check.player(player)
  local balance, id, room, gateway = unpack(redis.call('HMGET', player_key(player),
    'balance', 'table', 'room', 'gateway'))
  if not is_simulated(player) then
    balances[#balances + 1] = player
    balances[#balances + 1] = balance or ''
  end
  if id and not (is_live(id) or ''):find(player, 1, true) then
    complain('player %s is seated at %s, which is no live table of theirs', player, id)
  elseif room and not id and not redis.call('ZSCORE', queue_key(lane(room, player)), player) then
    complain('player %s is waiting for room %s but is not in its queue', player, room)
  end
  if gateway and not redis.call('ZSCORE', GATEWAYS, gateway) then
    complain('player %s is on line at gateway %s, which has no lease', player, gateway)
  end
end

function check.table(id)
  if redis.call('HGET', table_key(id), 'settled') then return end
  tables[#tables + 1] = id
  local due, since = redis.call('ZSCORE', DUE, id), healthy_since()
  if not due then
    complain('table %s is not due, so its clocks will never run out', id)
  elseif since and NOW - math.max(since, tonumber(due)) > OVERDUE_MS then
    complain('table %s has been due for %d s', id, math.floor((NOW - tonumber(due)) / 1000))
  end
  local players = by_seat(is_live(id) or '')
  if not players[1] then complain('table %s has no readable list of players', id) end
  for _, player in ipairs(players) do
    if player ~= '' and redis.call('HGET', player_key(player), 'table') ~= id then
      complain('table %s seats player %s, who is not there', id, player)
    end
  end
end

function check.queue(room)
  for _, player in ipairs(redis.call('ZRANGE', queue_key(room), 0, PAGE - 1)) do
    local place = redis.call('HMGET', player_key(player), 'room', 'table', 'gateway')
    if lane(place[1] or '', player) ~= room or place[2] or not place[3] then
      complain('the queue of room %s holds player %s, who is not waiting there', room, player)
    end
  end
end

local page = redis.call('SCAN', (options()), 'MATCH', NAMESPACE .. ':*', 'COUNT', PAGE)
for _, key in ipairs(page[2]) do
  local kind, id = key:sub(#NAMESPACE + 2):match('^(%a+):(.+)$')
  if check[kind] and not pcall(check[kind], id) then complain('%s cannot be read', key) end
end
return {NOW, page[1], problems, tables, balances}
