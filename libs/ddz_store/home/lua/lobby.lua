-- Matchmaking loads what it needs, decides in Python, and commits a `Change` of lobby.py.
local daily_deals = require 'home.daily.deals'
local health = require 'health'
local notices = require 'home.support.notices'
local parties = require 'home.parties'
local players = require 'home.players'
local presence = require 'home.presence'
local queues = require 'home.queues'
local seatings = require 'home.seatings'
local shards = require 'home.shards'
local simulated = require 'home.simulated'
local stamps = require 'stamps'
local tournament_deals = require 'home.tournaments.deals'
local tries = require 'home.tries'

local lobby = {}

-- Asked once for all of a call's rows.
local rolled_back_at

function lobby.load(player, epoch, counter, request_key, code, limited, daily_day)
  seatings.free_if_damaged(player)
  local found = players.read(player)
  return {
    judgement = stamps.judge(player, epoch, counter, request_key),
    player = found,
    party = found.party and parties.read(parties.of(player)),
    invited_to = parties.read_by_code(code),
    tries = limited and tries.used(limited .. ':' .. player) or 0,
    is_draining = notices.is_draining(),
    may_open_tables = shards.may_open_tables(),
    daily_deals = daily_day and daily_deals.count_begun(daily_day, player) or 0,
  }
end

function lobby.load_queue(room, most)
  if not seatings.may_open() then return end
  return {
    now = clock.now,
    people = queues.read(room, most),
    simulated = queues.read(simulated.lane_of_all(room), most),
  }
end

function lobby.load_ready_parties(most)
  return seatings.may_open() and parties.read_ready(most)
end

-- Writes that Redis has lost may have used and revealed a secret that it still holds. Every socket
-- is closed after such a loss, and the next `hello` replaces the secret.
local function has_unused_secrets(new)
  rolled_back_at = rolled_back_at or health.rolled_back_at()
  for _, player in ipairs(rolled_back_at > 0 and new.players or {}) do
    local epoch = player ~= '' and redis.call('HGET', keys.player(player), 'epoch')
    if epoch and tonumber(epoch) <= rolled_back_at then return false end
  end
  return true
end

local function still_holds(change)
  for player, version in pairs(change.seen) do
    if players.version(player) ~= version then return false end
  end
  if change.party and not parties.may_write(change.party) then return false end
  for _, new in ipairs(change.tables or {}) do
    if new.given and not tournament_deals.is_waiting(new.given) then return false end
    if not (new.given or has_unused_secrets(new)) then return false end
  end
  return not change.tables or seatings.may_open()
end

local function move(place)
  local player, key = place.player, keys.player(place.player)
  queues.leave(player)
  parties.leave(player)
  if place.queue then queues.enter(player, place.queue) end
  if place.party then redis.call('HSET', key, 'party', place.party) end
  if place.party_lost then redis.call('HSET', key, 'party_lost', place.party_lost) end
  if place.shut_out then presence.shut_out(player) end
end

function lobby.commit(json, nonce)
  local change, opened = cjson.decode(json), {}
  if not still_holds(change) then return end
  for _, place in ipairs(change.places or {}) do move(place) end
  if change.party then parties.write(change.party, nonce) end
  for _, new in ipairs(change.tables or {}) do
    opened[#opened + 1] = seatings.open_table(new, nonce)
    if new.given then tournament_deals.begin(opened[#opened], new.given) end
    if new.daily_day then daily_deals.begin(opened[#opened], new.daily_day, new.players) end
  end
  local stamp = change.stamp
  if stamp then
    stamps.record_outcome(stamp.player, stamp.counter, stamp.request_key, stamp.outcome,
      unpack(stamp.entropy and {'entropy', stamp.entropy} or {}))
    if stamp.counts_as then tries.count(stamp.counts_as .. ':' .. stamp.player, 60) end
  end
  return {tables = opened}
end

return lobby
