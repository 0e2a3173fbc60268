local actions = require 'home.support.actions'
local guard = require 'snapshot.guard'
local membership = require 'home.tournaments.membership'

local heads = {}

-- Taken from the ending time of one that had no game, so that those come first and are below 0.
local NO_GAME = 2 ^ 45

local function keys_of(id)
  return {
    keys.tournament(id), keys.entrants(id), keys.pairings(id), keys.waiting_deals(id),
    keys.live_deals(id), keys.results(id), keys.withheld(id),
  }
end

function heads.read(id, player)
  local head = fields.read(keys.tournament(id or ''), 'version', 'state', 'entrants', 'changes')
  if not head.state then return end
  head.now, head.wall_time = clock.now, clock.wall
  head.entrant = player and redis.call('HGET', keys.entrants(id), player)
  return head
end

function heads.read_many(id)
  return heads.read(id)
end

function heads.list_for(player)
  local ids, found, is_found = redis.call('SMEMBERS', keys.listed_tournaments), {}, {}
  for _, field in ipairs(player and {'organises', 'entered'} or {}) do
    for _, id in ipairs(membership.unfinished(player, field)) do ids[#ids + 1] = id end
  end
  for _, id in ipairs(ids) do
    local is_read, head = pcall(heads.read, id, player)
    if is_read and head and not is_found[id] then found[#found + 1] = head end
    is_found[id] = true
  end
  return {wall_time = clock.wall, heads = found}
end

function heads.list_ids()
  local ids = redis.call('ZRANGE', keys.due_tournaments, 0, -1)
  local ended = redis.call('ZRANGE', keys.ended_tournaments, -policy.ENDED_TOURNAMENTS_KEPT, -1)
  for _, id in ipairs(ended) do ids[#ids + 1] = id end
  return ids
end

function heads.find_ended()
  return redis.call('ZRANGE', keys.ended_tournaments, 0, 0)[1]
end

function heads.delete(id)
  redis.call('UNLINK', unpack(keys_of(id)))
  redis.call('ZREM', keys.ended_tournaments, id)
end

function heads.make_room()
  if redis.call('EXISTS', guard.lease) == 1 then return 0 end
  if redis.call('ZCARD', keys.ended_tournaments) <= policy.ENDED_TOURNAMENTS_KEPT then return 0 end
  heads.delete(heads.find_ended())
  return 1
end

local function refuse_new(change)
  if not change.organiser then
    local listed = redis.call('SCARD', keys.listed_tournaments)
    return listed >= policy.MOST_LISTED_TOURNAMENTS and 'server_has_enough'
  end
  if #membership.unfinished(change.organiser, 'organises') >= policy.TOURNAMENTS_ORGANISED then
    return 'too_many_tournaments'
  end
  return redis.call('ZCARD', keys.due_tournaments) >= policy.MOST_TOURNAMENTS
    and 'server_has_enough'
end

local function make(change)
  redis.call('HSET', keys.tournament(change.id), 'entrants', 0, 'joins', 0, 'changes', 0)
  if change.organiser then
    membership.add(change.organiser, 'organises', change.id)
  else
    redis.call('SADD', keys.listed_tournaments, change.id)
  end
end

local function set_due(change)
  local id, due = change.id, change.due
  local first_deal_at = redis.call('ZRANGE', keys.waiting_deals(id), 0, 0, 'WITHSCORES')[2]
  local has_news = tonumber(redis.call('HGET', keys.tournament(id), 'changes')) ~= change.changes
    or redis.call('LLEN', keys.results(id)) > (change.taken or 0)
  due = has_news and 0 or math.min(due, tonumber(first_deal_at) or due)
  -- Never earlier than now, so that one which stays due goes behind the others.
  redis.call('ZADD', keys.due_tournaments, math.max(due, clock.now), id)
end

local function hand_to_archive(change)
  redis.call('ZREM', keys.due_tournaments, change.id)
  if change.is_simulated then
    for _, key in ipairs(keys_of(change.id)) do
      redis.call('EXPIRE', key, policy.SIMULATED_SECONDS)
    end
    return
  end
  local had_games = redis.call('EXISTS', keys.results(change.id)) == 1
  local place = had_games and clock.now or clock.now - NO_GAME
  redis.call('ZADD', keys.ended_tournaments, 'NX', place, change.id)
  if redis.call('ZCOUNT', keys.ended_tournaments, '-inf', 0) > policy.ENDED_TOURNAMENTS_KEPT then
    heads.delete(heads.find_ended())
  end
end

local function write(change)
  local id, key = change.id, keys.tournament(change.id)
  if change.version == '' then make(change) end
  redis.call('HSET', key, 'version', change.new_version, 'state', change.state,
    'stage', change.stage, 'size', change.size, 'joinable', change.is_joinable and 1 or 0,
    'taken', change.taken or 0)
  if change.secret then redis.call('HSET', key, 'secret', change.secret) end
  if change.pairing then
    redis.call('HSET', key, 'key', change.key)
    redis.call('RPUSH', keys.pairings(id), change.pairing)
  end
  for _, deal in ipairs(change.deals or {}) do
    redis.call('ZADD', keys.waiting_deals(id), deal[1], deal[2])
  end
  if change.stage == 'over' then
    redis.call('DEL', keys.waiting_deals(id))
    redis.call('SREM', keys.listed_tournaments, id)
  end
  if change.due then set_due(change) else hand_to_archive(change) end
end

local function stands(change)
  return (redis.call('HGET', keys.tournament(change.id), 'version') or '') == change.version
end

function heads.commit(json)
  local change = cjson.decode(json)
  if change.entry and actions.is_repeat(change.entry) then return 'repeated' end
  if not stands(change) or (change.successor and not stands(change.successor)) then
    return 'conflict'
  end
  local refusal = change.version == '' and refuse_new(change)
  if refusal then return refusal end
  write(change)
  if change.successor then write(change.successor) end
  if change.entry then actions.done(change.entry) end
  return 'done'
end

return heads
