-- What each request about a friends' table does; see `apply` in lobby.lua.
local fields = require 'fields'
local keys = require 'keys'
local parties = require 'home.parties'
local policy = require 'policy'
local queues = require 'home.queues'
local seatings = require 'home.seatings'
local tries = require 'home.tries'

local party_requests = {}

local function sit_down(player, code, seat)
  queues.leave(player)
  parties.leave(player)
  parties.before_seats_change(code)
  redis.call('HSET', keys.party(code), tostring(seat), player)
  redis.call('HSET', keys.player(player), 'party', code)
  parties.put_off_expiry(code)
  return 'ok'
end

-- Off line, and not in a game.
local function is_absent(member)
  local friend = fields.read(keys.player(member), 'gateway', 'table')
  return not (friend.gateway or friend.table)
end

-- Never the host, who may only have gone to another app to send the link.
local function absent_guests(code)
  local host, absent = parties.host(code), {}
  for _, member in ipairs(parties.members(code)) do
    if member and member ~= host and is_absent(member) then absent[#absent + 1] = member end
  end
  return absent
end

function party_requests.party_open(player, request)
  -- The code is taken. When the gateway sends the request again, it gets another.
  if redis.call('EXISTS', keys.party(request.code)) == 1 then return end
  redis.call('HSET', keys.party(request.code), 'room', request.room, 'terms', request.terms)
  if request.mode then redis.call('HSET', keys.party(request.code), 'mode', request.mode) end
  return sit_down(player, request.code, 1)
end

function party_requests.party_join(player, request)
  local code = request.code or ''
  if parties.of(player) == code then return 'ok' end
  if tries.wait_for('codes:' .. player, policy.WRONG_CODES_A_MINUTE) > 0 then
    return 'too_many_tries'
  end
  if redis.call('EXISTS', keys.party(code)) == 0 then
    tries.count('codes:' .. player, 60)
    return 'unknown_code'
  end
  local members = parties.members(code)
  if members[1] and members[2] and members[3] then
    local giving_way = absent_guests(code)[1] or parties.host(code)
    if is_absent(giving_way) then parties.drop(giving_way, 'replaced') end
  end
  for seat, member in ipairs(parties.members(code)) do
    if not member then
      return sit_down(player, code, seat)
    end
  end
  return 'party_full'
end

function party_requests.party_leave(player)
  parties.leave(player)
  return 'ok'
end

function party_requests.party_remove(player, request)
  local code = parties.of(player)
  if not code then return 'not_in_party' end
  if parties.host(code) ~= player then return 'not_host' end
  local member = parties.members(code)[tonumber(request.seat) + 1]
  if member == player then
    parties.leave(player)
  elseif member then
    if redis.call('HEXISTS', keys.player(member), 'table') == 1 then return 'already_seated' end
    parties.drop(member, 'removed')
  end
  return 'ok'
end

function party_requests.party_bots(player, request)
  local code = parties.of(player)
  if not code then return 'not_in_party' end
  for _, guest in ipairs(request.on and absent_guests(code) or {}) do
    parties.drop(guest, 'replaced')
  end
  if (redis.call('HGET', keys.party(code), 'bots') or '') ~= (request.on or '') then
    redis.call('HSET', keys.party(code), 'bots', request.on or '')
    parties.unready_all(code) -- They were ready for a different game.
  end
  return 'ok'
end

function party_requests.party_ready(player, request)
  local code = parties.of(player)
  if not code then return 'not_in_party' end
  redis.call('HSET', keys.player(player), 'ready', request.on or '')
  parties.put_off_expiry(code)

  local party = fields.read(keys.party(code), 'room', 'terms', 'bots')
  local members = parties.members(code)
  for _, member in ipairs(members) do
    local filled = party.bots
    if member then filled = redis.call('HGET', keys.player(member), 'ready') end
    if filled ~= '1' then return 'ok' end
  end
  parties.unready_all(code)
  local id = seatings.open_table(members,
    {room = party.room, terms = party.terms, party = code}, request.ticket)
  redis.call('HSET', keys.party(code), 'table', id)
  return 'ok', id
end

return party_requests
