-- What each request about a friends' table does. It returns the outcome, and a table if one opened.
-- uses: party queueing seating tries
local WRONG_CODES_A_MINUTE = 5
local party_requests = {}

local function sit_down(player, queued, code, seat)
  leave_queue(player, queued)
  leave_party(player)
  clear_score(code)
  redis.call('HSET', party_key(code), tostring(seat), player)
  redis.call('HSET', player_key(player), 'party', code)
  redis.call('EXPIRE', party_key(code), PARTY_SECONDS)
  return 'ok'
end

-- Frees the seats of up to `most` friends who are off line, so that they cannot block the table.
local function drop_absent(code, most)
  local dropped = 0
  for _, member in ipairs(party_seats(code)) do
    local place = member and redis.call('HMGET', player_key(member), 'gateway', 'table')
    if member and dropped < most and not (place[1] or place[2]) then
      leave_party(member)
      dropped = dropped + 1
    end
  end
end

function party_requests.party_open(player, queued, code, room, terms)
  if redis.call('EXISTS', party_key(code)) == 1 then return end -- Sent again, it gets another code.
  redis.call('HSET', party_key(code), 'room', room, 'terms', terms)
  return sit_down(player, queued, code, 1)
end

function party_requests.party_join(player, queued, code)
  if party_of(player) == code then return 'ok' end
  if wait_for_try('codes:' .. player, WRONG_CODES_A_MINUTE) > 0 then return 'too_many_tries' end
  if redis.call('EXISTS', party_key(code)) == 0 then
    count_try('codes:' .. player, 60)
    return 'unknown_code'
  end
  local seats = party_seats(code)
  if seats[1] and seats[2] and seats[3] then drop_absent(code, 1) end
  for seat, member in ipairs(party_seats(code)) do
    if not member then return sit_down(player, queued, code, seat) end
  end
  return 'party_full'
end

function party_requests.party_leave(player)
  leave_party(player)
  return 'ok'
end

function party_requests.party_bots(player, _, on)
  local code = party_of(player)
  if not code then return 'not_in_party' end
  if on == '1' then drop_absent(code, 2) end
  if (redis.call('HGET', party_key(code), 'bots') or '') ~= on then
    redis.call('HSET', party_key(code), 'bots', on)
    unready_all(code) -- They were ready for a different game.
  end
  return 'ok'
end

function party_requests.party_ready(player, _, on, _, _, ticket)
  local code = party_of(player)
  if not code then return 'not_in_party' end
  redis.call('HSET', player_key(player), 'ready', on)
  redis.call('EXPIRE', party_key(code), PARTY_SECONDS)

  local room, terms, bots = unpack(redis.call('HMGET', party_key(code), 'room', 'terms', 'bots'))
  local seats = party_seats(code)
  for _, member in ipairs(seats) do
    local is_filled = member and redis.call('HGET', player_key(member), 'ready') or not member and bots
    if is_filled ~= '1' then return 'ok' end
  end
  unready_all(code)
  local id = open_table(room, terms, seats, ticket)
  redis.call('HSET', table_key(id), 'party', code)
  redis.call('HSET', party_key(code), 'table', id)
  return 'ok', id
end
