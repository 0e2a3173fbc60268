-- Seats those who have waited longest, one table for each ticket at most. A row is a room, its
-- terms and its least balance; its reply lists the new tables.
-- uses: health seating presence
local fill_ms, tickets = options()
local next_ticket = tickets:gmatch('%S+')

local function next_party(queue, min_balance, may_fill)
  local waiting = redis.call('ZRANGE', queue, 0, 2, 'WITHSCORES')
  for index = 1, #waiting, 2 do
    -- Since they joined, the bids may have been raised or an operator may have taken chips.
    local player = waiting[index]
    if (tonumber(redis.call('HGET', player_key(player), 'balance')) or 0) < min_balance then
      redis.call('ZREM', queue, player)
      -- Their client connects again, finds itself idle, and is told why when it tries to join.
      if redis.call('EXISTS', player_key(player)) == 1 then shut_out(player) end
      return next_party(queue, min_balance, may_fill)
    end
  end
  local filling = may_fill and waiting[2] and NOW - tonumber(waiting[2]) >= tonumber(fill_ms)
  if waiting[5] or filling then return {waiting[1], waiting[3], waiting[5]} end
end

local function seat_room(room, terms, min_balance)
  local tables = {}
  local function seat_from(queue, may_fill)
    while true do
      local players = next_party(queue, tonumber(min_balance), may_fill)
      local ticket = players and next_ticket()
      if not ticket then return end
      redis.call('ZREM', queue, unpack(players))
      tables[#tables + 1] = open_table(room, terms, shuffled(players, ticket), ticket)
      redis.call('HSET', table_key(tables[#tables]), 'reserve', min_balance)
    end
  end
  seat_from(queue_key(room), fill_ms ~= '0')
  -- No bots for a load test: they would play for the house's chips.
  seat_from(queue_key(lane(room, 'sim')), false)
  return tables
end

if not may_open_tables() then return {} end
return for_each_row(seat_room)
