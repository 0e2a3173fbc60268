local accounts = require 'home.accounts'
local health = require 'health'
local membership = require 'home.tournaments.membership'
local parties = require 'home.parties'
local presence = require 'home.presence'
local queues = require 'home.queues'
local seatings = require 'home.seatings'
local simulated = require 'home.simulated'
local tries = require 'home.tries'

local sockets = {}

-- A player keeps their secret from socket to socket, or the server could choose one to suit entropy
-- that it has seen. Only writes that Redis has lost void it, since they may have revealed it.
local function give_secret(player, stored, new_secret, rolled_back_at)
  if stored.secret and tonumber(stored.epoch) > rolled_back_at then return end
  stored.secret = new_secret
  redis.call('HSET', keys.player(player), 'secret', new_secret, 'entropy', '')
  -- Their entropy must come after the commitment, so they have to join again.
  queues.leave(player)
  stored.room = stored.table and stored.room
end

local function open(gateway, socket, digest, new_secret)
  local player = redis.call('GET', keys.token(digest))
  if player then seatings.free_if_damaged(player) end
  local stored = player and fields.read(keys.player(player),
    'banned', 'epoch', 'gateway', 'room', 'table', 'last_game', 'secret')
  if not (stored and stored.epoch) then return {refusal = 'unauthorized'} end
  if stored.banned then return {refusal = 'banned'} end
  -- Each hello wakes the player's table and tells the others there, so it is not free.
  if not simulated.is(player) then
    local hellos = 'hellos:' .. player
    if tries.wait_for(hellos, policy.HELLOS_IN_A_PERIOD) > 0 then
      return {refusal = 'rate_limited'}
    end
    tries.count(hellos, policy.HELLO_PERIOD_SECONDS)
  end

  local rolled_back_at = health.rolled_back_at()
  give_secret(player, stored, new_secret, rolled_back_at)

  -- From here on, whatever older sockets still have in flight is stale. A plain count could come
  -- round again if home lost writes that a shard has seen.
  local epoch = math.max(tonumber(stored.epoch) + 1, clock.now, rolled_back_at + 1)
  redis.call('HSET', keys.player(player), 'epoch', epoch, 'counter', 0, 'device', digest:sub(1, 8))
  presence.register_socket(gateway, socket, player, epoch)
  local party = parties.read(parties.of(player)) or {}
  return {arrival = {
    account = accounts.read(player), epoch = epoch, secret = stored.secret,
    room = stored.room, table = stored.table, last_game = stored.last_game,
    party = party.code, watch_code = party.watch_code, party_left = parties.how_lost(player),
    is_entrant = membership.is_entrant(player),
  }}
end

function sockets.open_or_close(gateway, socket, digest, new_secret)
  if digest then return open(gateway, socket, digest, new_secret) end
  local player = presence.forget_socket(gateway, socket)
  if player then presence.go_offline(player) end
  return {}
end

function sockets.read_standing(player, epoch)
  local stored = fields.read(keys.player(player),
    'epoch', 'table', 'last_game', 'banned', 'shut_out', 'party', 'room')
  return {
    banned = stored.banned,
    latest_epoch = stored.shut_out ~= epoch and stored.epoch or 0,
    party = stored.party and parties.read(parties.of(player)),
    party_left = parties.how_lost(player),
    newest_table = stored.table or stored.last_game,
    is_waiting = stored.room and not stored.table,
    is_entrant = membership.is_entrant(player),
  }
end

return sockets
