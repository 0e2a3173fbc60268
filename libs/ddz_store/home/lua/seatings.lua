-- Who sits where. One script takes a table's players and seats them, so a cancel either comes first
-- or finds the player seated. The table's shard hears of that, and of each change, from a worker.
local notices = require 'home.support.notices'
local queues = require 'home.queues'
local shards = require 'home.shards'
local simulated = require 'home.simulated'

local seatings = {}

function seatings.may_open()
  return shards.may_open_tables() and not notices.is_draining()
end

-- Takes a `NewTable` of lobby.py, and returns its id. The players' secrets move to the seating.
function seatings.open_table(new, nonce)
  -- The count comes first, so that ids sort by age. `shard_of` in commands.py reads the ending.
  local shard = shards.choose()
  local id = string.format('%09x', redis.call('INCR', keys.table_count)) .. nonce
    .. (shard > 0 and 's' .. shard or '')
  for seat, player in ipairs(new.players) do
    if player ~= '' then
      queues.leave(player)
      redis.call('HSET', keys.player(player), 'table', id, 'room', new.room,
        'secret', new.next_secrets[seat], 'entropy', '')
      if new.reserve and not simulated.is(player) then
        redis.pcall('SADD', keys.playing(new.room), player)
        redis.pcall('ZADD', keys.listed, 0, id)
      end
      simulated.put_off_expiry(player)
    end
  end
  redis.call('HSET', keys.seating(id), 'revision', 1, 'room', new.room, 'terms', new.terms,
    'players', table.concat(new.players, ','), 'reserve', new.reserve or 0,
    'party', new.party or '', 'schema', policy.SCHEMA,
    'proof', new.proof, 'commitments', new.commitments)
  redis.call('ZADD', keys.seatings, clock.now + policy.FIRST_WAKE_MS, id)
  return id
end

-- Has a timer wake the table until a worker has copied the change. With `excuse`, a player has come
-- away from a gateway that had failed them, and the table's clocks are to start again.
function seatings.mark_changed(id, excuse)
  if redis.call('TYPE', keys.seating(id)).ok ~= 'hash' then return end
  redis.pcall('HINCRBY', keys.seating(id), 'revision', 1)
  if excuse then redis.pcall('HINCRBY', keys.seating(id), 'excuses', 1) end
  redis.call('ZADD', keys.seatings, clock.now, id)
end

function seatings.free_seat(player)
  local room = redis.call('HGET', keys.player(player), 'room')
  if room then redis.pcall('SREM', keys.playing(room), player) end
  redis.call('HDEL', keys.player(player), 'table', 'room')
end

-- The seating, or false if there is none or it does not say who sits there.
function seatings.find(id)
  local found, seating = pcall(fields.read, keys.seating(id), 'revision', 'copied', 'room', 'terms',
    'players', 'party', 'called_off', 'excuses', 'schema', 'tournament', 'withheld')
  if not found and not tostring(seating):find('WRONGTYPE') then error(seating) end
  if not (found and seating.players) then return false end
  seating.players = fields.by_seat(seating.players)
  return seating.players[1] and seating
end

function seatings.free_if_damaged(player)
  local id = redis.call('HGET', keys.player(player), 'table')
  if id and not seatings.find(id) then seatings.free_seat(player) end
end

function seatings.close(id)
  if redis.call('ZREM', keys.seatings, id) == 1 then shards.add_tables(shards.of_table(id), -1) end
  redis.call('DEL', keys.seating(id))
  redis.pcall('ZREM', keys.listed, id)
end

function seatings.read(id)
  local seating = id and seatings.find(id)
  if not seating then
    if id then seatings.close(id) end -- In case it is damaged. Each `hello` then frees a seat.
    return
  end
  seating.seats = {}
  for seat, player in ipairs(seating.players) do
    local found, account = pcall(fields.read, keys.player(player),
      'name', 'avatar', 'gateway', 'epoch')
    account = found and account or {}
    seating.seats[seat] = {
      player = player, name = player ~= '' and (account.name or '?') or '',
      avatar = tonumber(account.avatar) or 0, gateway = account.gateway or '',
      epoch = tonumber(account.epoch) or 0,
    }
  end
  seating.excuses = seating.excuses or 0
  return seating
end

function seatings.read_for_dealer(id)
  local seating = seatings.read(id)
  if not seating then return end
  seating.proof, seating.commitments, seating.key =
    unpack(redis.call('HMGET', keys.seating(id), 'proof', 'commitments', 'key'))
  return seating
end

function seatings.mark_copied(id, revision)
  local latest = redis.call('HGET', keys.seating(id), 'revision')
  if not latest then return end
  redis.call('HSET', keys.seating(id), 'copied', revision)
  -- A last look, long after, finds a table that its shard has lost while nobody was there.
  if latest == revision then
    redis.call('ZADD', keys.seatings, clock.now + policy.SEATING_RECHECK_MS, id)
  end
end

function seatings.claim_uncopied(most)
  local due = redis.call('ZRANGEBYSCORE', keys.seatings, '-inf', clock.now, 'LIMIT', 0, most)
  for _, id in ipairs(due) do
    redis.call('ZADD', keys.seatings, clock.now + policy.WAKE_CLAIM_MS, id)
  end
  return due
end

return seatings
