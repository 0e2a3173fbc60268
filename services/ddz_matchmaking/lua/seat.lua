-- Seats those who have waited longest, one table for each ticket at most. A row is a room and its
-- terms; its reply lists the new tables.
-- uses: health seating
local fill_ms, tickets = options()
local next_ticket = tickets:gmatch('%S+')

local function next_party(room)
  local waiting = redis.call('ZRANGE', queue_key(room), 0, 2, 'WITHSCORES')
  local filling = fill_ms ~= '0' and waiting[2] and NOW - tonumber(waiting[2]) >= tonumber(fill_ms)
  if waiting[5] or filling then return {waiting[1], waiting[3], waiting[5]} end
end

local function seat_room(room, terms)
  local tables = {}
  while true do
    local players = next_party(room)
    local ticket = players and next_ticket()
    if not ticket then return tables end
    redis.call('ZREM', queue_key(room), unpack(players))
    tables[#tables + 1] = open_table(room, terms, players, ticket)
  end
end

-- While the table workers are behind or away, the games under way come first.
if not healthy_since() then return {} end
return for_each_row(seat_room)
