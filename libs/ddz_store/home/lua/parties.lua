-- Stores friends' tables. Their rules are in Python, and their state is opaque text here.
-- A member holds a seat only while their own record names the party, so leaving changes no state.
local players = require 'home.players'

local parties = {}

local function read_head(id)
  return fields.read(keys.party(id), 'version', 'code', 'watch_code', 'members')
end

local function put_off_expiry(id, head)
  for _, key in ipairs({keys.party(id), keys.code(head.code), keys.code(head.watch_code)}) do
    redis.call('EXPIRE', key, policy.PARTY_SECONDS)
  end
end

-- The id of the player's party, or nothing if they have none or it has expired.
function parties.of(player)
  local id = redis.call('HGET', keys.player(player), 'party')
  local members = id and read_head(id).members
  return members and members:find(player, 1, true) and id
end

-- Why the player no longer has their party; nothing if they have it, or left it themselves.
function parties.how_lost(player)
  local stored = fields.read(keys.player(player), 'party', 'party_lost')
  return stored.party_lost or (stored.party and not parties.of(player) and 'expired')
end

-- A `StoredParty` of parties.py, or nothing.
function parties.read(id)
  local party = id and fields.read(keys.party(id),
    'version', 'code', 'watch_code', 'members', 'scorers', 'state', 'results')
  if not (party and party.version) then return end
  party.id, party.now, party.players, party.games = id, clock.now, {}, {}
  for member in party.members:gmatch('%S+') do table.insert(party.players, players.read(member)) end
  party.deleted = {}
  for player in (party.members .. ' ' .. (party.scorers or '')):gmatch('%S+') do
    if redis.call('EXISTS', keys.player(player)) == 0 then table.insert(party.deleted, player) end
  end
  for game, at, seated, scores in party.results:gmatch('(%S+) (%d+) (%S+) (%S+)\n') do
    table.insert(party.games, {
      table = game, settled_at = at, players = fields.by_seat(seated),
      scores = fields.by_seat(scores),
    })
  end
  return party
end

function parties.read_by_code(code)
  return code and parties.read(redis.call('GET', keys.code(code)))
end

-- Those whose game should start, the longest waiting first.
function parties.read_ready(most)
  local ready = {}
  for _, id in ipairs(redis.call('ZRANGE', keys.ready_parties, 0, tonumber(most) - 1)) do
    local readable, party = pcall(parties.read, id)
    if readable and party then
      ready[#ready + 1] = party
    else
      redis.call('ZREM', keys.ready_parties, id)
    end
  end
  return ready
end

-- The last to leave deletes the party.
function parties.leave(player)
  local id = parties.of(player)
  redis.call('HDEL', keys.player(player), 'party', 'party_lost')
  if not id then return end
  local head = read_head(id)
  for member in head.members:gmatch('%S+') do
    if redis.pcall('HGET', keys.player(member), 'party') == id then return end
  end
  redis.call('DEL', keys.party(id), keys.code(head.code), keys.code(head.watch_code))
end

-- For a `PartyChange` of parties.py: whether the party is as it was read, and its codes are free.
function parties.may_write(change)
  for _, code in ipairs({change.code, change.watch_code}) do
    if (redis.call('GET', keys.code(code)) or change.id) ~= change.id then return false end
  end
  return (read_head(change.id).version or '') == change.version
end

function parties.write(change, new_version)
  local old_code = read_head(change.id).code
  if old_code then redis.call('DEL', keys.code(old_code)) end
  redis.call('HSET', keys.party(change.id), 'version', new_version, 'state', change.state,
    'code', change.code, 'watch_code', change.watch_code,
    'members', table.concat(change.members, ' '), 'scorers', table.concat(change.scorers, ' '),
    'results', '')
  redis.call('MSET', keys.code(change.code), change.id, keys.code(change.watch_code), change.id)
  put_off_expiry(change.id, change)
  if change.is_ready then
    redis.call('ZADD', keys.ready_parties, 'NX', clock.now, change.id)
  else
    redis.call('ZREM', keys.ready_parties, change.id)
  end
end

-- Readers add the result to the score sheet, and the next write takes it into the state. The
-- game's id serves as the new version, so that no write can overlook the result.
function parties.add_result(id, game, seated, scores)
  local party = fields.read(keys.party(id), 'results', 'code', 'watch_code')
  if not party.results then return end
  local line = string.format('%s %.0f %s %s\n',
    game, clock.now, table.concat(seated, ','), table.concat(scores, ','))
  redis.call('HSET', keys.party(id), 'version', game, 'results', party.results .. line)
  put_off_expiry(id, party)
end

return parties
