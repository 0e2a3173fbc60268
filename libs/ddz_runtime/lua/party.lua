-- A friends' table between games. Its seats are the fields 1 to 3; being ready is on the player.
local PARTY_SECONDS = 3600

local function party_seats(code)
  return redis.call('HMGET', party_key(code), '1', '2', '3')
end

-- The code of the player's party and their seat, or nothing if they have none or it has expired.
local function party_of(player)
  local code = redis.call('HGET', player_key(player), 'party')
  for seat, member in ipairs(code and party_seats(code) or {}) do
    if member == player then return code, seat end
  end
end

local function unready_all(code)
  for _, member in ipairs(party_seats(code)) do
    if member then redis.call('HDEL', player_key(member), 'ready') end
  end
end

-- The running score is that of the same people.
local function clear_score(code)
  redis.call('HDEL', party_key(code), 'games', 'score1', 'score2', 'score3', 'table')
end

local function leave_party(player)
  local code, seat = party_of(player)
  redis.call('HDEL', player_key(player), 'party', 'ready')
  if not code then return end
  redis.call('HDEL', party_key(code), tostring(seat))
  unready_all(code)
  clear_score(code)
  local seats = party_seats(code)
  if not (seats[1] or seats[2] or seats[3]) then redis.call('DEL', party_key(code)) end
end

local function add_to_party_score(code, id, scores)
  if redis.call('HGET', party_key(code), 'table') ~= id then return end
  for seat, score in ipairs(scores) do
    redis.call('HINCRBY', party_key(code), 'score' .. seat, score)
  end
  redis.call('HINCRBY', party_key(code), 'games', 1)
  redis.call('EXPIRE', party_key(code), PARTY_SECONDS)
end
