local clock = require 'clock'
local fields = require 'fields'
local keys = require 'keys'
local notices = require 'home.support.notices'
local parties = require 'home.parties'
local party_requests = require 'home.party_requests'
local presence = require 'home.presence'
local queues = require 'home.queues'
local seatings = require 'home.seatings'
local shards = require 'home.shards'
local simulated = require 'home.simulated'
local stamps = require 'stamps'

local lobby = {}

local NAMES_A_ROOM = {join = true, practice = true, party_open = true}
local MAY_OPEN_A_TABLE = {practice = true, party_ready = true}

-- Each takes the player, the request and the stored account. It returns the outcome, and the table
-- if one opened; or nothing, to leave the request unanswered until the gateway sends it again.
local handlers = setmetatable({}, {__index = party_requests})

function handlers.join(player, request, account)
  if tonumber(account.balance) < tonumber(request.min_balance) then
    return 'insufficient_balance'
  end
  if account.room ~= request.room then
    queues.leave(player)
    if account.party then parties.leave(player) end
    queues.enter(player, request.room)
  end
  return 'ok'
end

function handlers.cancel(player)
  return 'ok:' .. (queues.leave(player) or '')
end

function handlers.practice(player, request)
  queues.leave(player)
  parties.leave(player)
  return 'ok', seatings.open_table({player}, request, request.ticket)
end

local function add_friends(friends, code)
  for _, member in ipairs(code and parties.members(code) or {}) do
    local gateway = member and redis.call('HGET', keys.player(member), 'gateway')
    if gateway then friends[#friends + 1] = {player = member, gateway = gateway} end
  end
end

function lobby.apply(player, epoch, counter, request_key, last_game, kind, room, min_balance, terms,
    code, on, ticket, seat, mode)
  local verdict, recorded = stamps.judge(player, epoch, counter, request_key)
  local account = fields.read(keys.player(player), 'gateway', 'room', 'balance', 'banned', 'table',
    'last_game', 'party')
  -- Without a gateway the socket has closed, and its player must not be left in a queue.
  if verdict == 'stale' or not account.gateway then return end
  if account.table and not seatings.find(account.table) then
    seatings.free_seat(player) -- Their seating was damaged.
    account.table, account.room = false, false
  end
  -- A game counts until the socket knows that it is over, which keeps a client's games in order.
  local id = account.table or (account.last_game ~= last_game and account.last_game)
  if verdict ~= 'new' then
    return {judgement = {verdict = verdict, outcome = recorded}, table = id}
  end

  local friends = {}
  add_friends(friends, account.party) -- Beforehand, to include any whom the request removes.
  if kind == 'party_join' then add_friends(friends, code) end
  local outcome
  if account.banned and kind ~= 'cancel' then
    outcome = 'banned'
  elseif NAMES_A_ROOM[kind] and not room then
    outcome = 'unknown_room'
  elseif id then
    outcome = 'already_seated'
  elseif (kind == 'practice' or kind == 'party_ready' and on) and notices.is_draining() then
    outcome = 'draining'
  elseif not MAY_OPEN_A_TABLE[kind] or shards.may_open_tables() then
    local request = {
      room = room, min_balance = min_balance, terms = terms, code = code, on = on, ticket = ticket,
      seat = seat, mode = mode,
    }
    outcome, id = handlers[kind](player, request, account)
  end
  if not outcome then return end
  stamps.record_outcome(player, counter, request_key, recorded, outcome)

  return {judgement = {verdict = verdict, outcome = outcome}, table = id, friends = friends}
end

-- The three who have waited longest; or fewer, once the first has waited `fill_ms` for bots.
local function next_three(queue, min_balance, fill_ms)
  local waiting = redis.call('ZRANGE', queue, 0, 2, 'WITHSCORES')
  for index = 1, #waiting, 2 do
    -- Since they joined, the bids may have been raised or an operator may have taken chips.
    local player = waiting[index]
    if (tonumber(redis.call('HGET', keys.player(player), 'balance')) or 0) < min_balance then
      redis.call('ZREM', queue, player)
      -- Their client connects again, finds itself idle, and is told why when it tries to join.
      if redis.call('EXISTS', keys.player(player)) == 1 then presence.shut_out(player) end
      return next_three(queue, min_balance, fill_ms)
    end
  end
  local filling = fill_ms and waiting[2] and clock.now - tonumber(waiting[2]) >= tonumber(fill_ms)
  if waiting[5] or filling then return {waiting[1], waiting[3], waiting[5]} end
end

function lobby.seat_waiting(room, terms, min_balance, fill_ms, tickets)
  local opened = {}
  if notices.is_draining() or not shards.may_open_tables() then return opened end
  local table_of = {room = room, terms = terms, reserve = min_balance}
  local next_ticket = tickets:gmatch('%x+')

  local function seat_from(queue, bots_after_ms)
    while true do
      local players = next_three(queue, tonumber(min_balance), bots_after_ms)
      local ticket = players and next_ticket()
      if not ticket then return end
      redis.call('ZREM', queue, unpack(players))
      opened[#opened + 1] = seatings.open_table(players, table_of, ticket)
    end
  end
  seat_from(keys.queue(room), fill_ms)
  -- No bots for a load test: they would play for the house's chips.
  seat_from(keys.queue(simulated.lane_of_all(room)), false)
  return opened
end

return lobby
