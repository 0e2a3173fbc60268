-- Which gateway holds a player's socket, and what follows when that changes.
local health = require 'health'
local notices = require 'home.support.notices'
local queues = require 'home.queues'
local rest = require 'home.rest'
local seatings = require 'home.seatings'
local shards = require 'home.shards'
local simulated = require 'home.simulated'

local presence = {}

-- A gateway's score is when its lease ends, which is one lease after it last reached both servers.
local function lease_end(silent_ms)
  return clock.now - silent_ms + policy.GATEWAY_LEASE_MS
end

local function is_ailing(gateway)
  local ends_at = redis.call('ZSCORE', keys.gateways, gateway)
  return not ends_at or tonumber(ends_at) < lease_end(policy.AILING_MS)
end

local function set_route(player, gateway)
  local id, old_gateway = unpack(redis.call('HMGET', keys.player(player), 'table', 'gateway'))
  if gateway then
    redis.call('HSET', keys.player(player), 'gateway', gateway)
  else
    redis.call('HDEL', keys.player(player), 'gateway')
  end
  if id then seatings.mark_changed(id, old_gateway and is_ailing(old_gateway)) end
end

-- The gateway that holds the player's socket hears of this with its next lease. It then compares
-- the socket with home, and closes it if it is void.
function presence.have_socket_checked(player)
  local gateway = redis.call('HGET', keys.player(player), 'gateway')
  if not gateway then return end
  redis.call('RPUSH', keys.voided(gateway), player)
  redis.call('PEXPIRE', keys.voided(gateway), policy.VOIDED_MS)
end

function presence.register_socket(gateway, socket, player, epoch)
  -- A gateway with sockets must be listed, or nobody would take them off line when it dies.
  redis.call('ZADD', keys.gateways, 'NX', lease_end(policy.AILING_MS + 1), gateway)
  redis.call('HSET', keys.sockets(gateway), socket, player .. ' ' .. epoch)
  rest.put_off()
  presence.have_socket_checked(player)
  set_route(player, gateway)
  simulated.put_off_expiry(player)
end

-- Returns the socket's player, unless a newer socket has replaced it.
function presence.forget_socket(gateway, socket)
  local owner = redis.call('HGET', keys.sockets(gateway), socket)
  if not owner then return end
  redis.call('HDEL', keys.sockets(gateway), socket)
  local player, epoch = owner:match('^(%S+) (%d+)$')
  return redis.call('HGET', keys.player(player), 'epoch') == epoch and player
end

function presence.go_offline(player)
  queues.leave(player)
  redis.call('HSET', keys.player(player), 'seen_at', clock.now)
  set_route(player, false)
end

-- Voids the player's socket and its commands in flight.
function presence.shut_out(player)
  local epoch = redis.call('HGET', keys.player(player), 'epoch')
  redis.call('HSET', keys.player(player), 'shut_out', epoch, 'epoch', tonumber(epoch) + 1)
  presence.have_socket_checked(player)
  presence.go_offline(player)
end

-- For how long one gateway or another has served without a break, or false if none does now.
local function served_for_ms()
  local served_at, since = unpack(redis.call('HMGET', keys.health, 'served_at', 'served_since'))
  return served_at and clock.now - tonumber(served_at) <= policy.AILING_MS
    and clock.now - tonumber(since)
end

function presence.renew_lease(gateway, broker_silent_ms)
  if redis.call('EXISTS', keys.sockets(gateway)) == 1 or not served_for_ms() then rest.put_off() end
  local rest_ms = rest.pause_ms()
  if tonumber(broker_silent_ms) <= policy.AILING_MS then
    local silent_ms = tonumber(broker_silent_ms) - rest_ms
    local served_at = tonumber(redis.call('HGET', keys.health, 'served_at') or 0)
    redis.call('HSET', keys.health, 'served_since', clock.now - (served_for_ms() or 0),
      'served_at', math.max(served_at, clock.now - silent_ms))
    redis.call('ZADD', keys.gateways, lease_end(silent_ms), gateway)
  end
  local ages = {}
  for shard = 0, shards.count_in_use() - 1 do ages[shard + 1] = shards.heartbeat_age(shard) end
  return {
    shard_heartbeat_ages_ms = ages,
    matchmaking_heartbeat_age_ms = shards.heartbeat_age('matchmaking'),
    voided = redis.call('LPOP', keys.voided(gateway), policy.KEYS_A_PAGE),
    some_gateway_is_steady = (served_for_ms() or 0) >= policy.CUT_OFF_MS,
    rollback = redis.call('HGET', keys.health, 'rollback'),
    notice = notices.read(),
    rest_ms = rest_ms,
  }
end

local function silent_for(ms)
  return redis.call('ZRANGEBYSCORE', keys.gateways, '-inf', lease_end(ms))
end

function presence.survey()
  local served_ms = served_for_ms()
  return {
    tick = health.tick(),
    rest_ms = rest.pause_ms(),
    shards_in_use = shards.count_in_use(),
    any_serves = served_ms,
    ailing = silent_for(policy.AILING_MS),
    cut_off = served_ms and served_ms >= policy.CUT_OFF_MS and silent_for(policy.CUT_OFF_MS),
  }
end

function presence.sweep_dead_gateway(most_sockets)
  -- A gateway cannot renew while Redis is away, so it gets a whole lease after an outage.
  if (served_for_ms() or 0) < policy.GATEWAY_LEASE_MS then return end
  local ended_by = clock.now - policy.FIND_ANOTHER_GATEWAY_MS
  local gateway = redis.call('ZRANGEBYSCORE', keys.gateways, '-inf', ended_by, 'LIMIT', 0, 1)[1]
  if not gateway then return end

  local function lapse(socket)
    local player = presence.forget_socket(gateway, socket)
    -- If the gateway was only slow, it finds the socket void and has its client connect again.
    if player then presence.shut_out(player) end
  end
  local sockets = redis.call('HKEYS', keys.sockets(gateway))
  for index = 1, math.min(#sockets, tonumber(most_sockets)) do pcall(lapse, sockets[index]) end
  if #sockets <= tonumber(most_sockets) then redis.call('ZREM', keys.gateways, gateway) end
  return gateway
end

return presence
