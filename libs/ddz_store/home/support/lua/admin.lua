local accounts = require 'home.accounts'
local actions = require 'home.support.actions'
local chips = require 'home.chips'
local clock = require 'clock'
local corrections = require 'home.history.corrections'
local fields = require 'fields'
local keys = require 'keys'
local parties = require 'home.parties'
local policy = require 'policy'
local presence = require 'home.presence'
local seatings = require 'home.seatings'
local usernames = require 'home.usernames'

local admin = {}

function admin.log_action(entry)
  actions.log(entry)
end

local function done(entry, amounts)
  actions.log_done(entry)
  return {result = 'done', amounts = amounts}
end

local function exists(player)
  return redis.call('EXISTS', keys.player(player)) == 1
end

function admin.abort(id, entry)
  local seating = id and seatings.find(id)
  if not seating then return {result = 'not_live'} end
  if seating.called_off then return {result = 'unchanged'} end
  redis.call('HSET', keys.seating(id), 'called_off', 1)
  seatings.mark_changed(id)
  return done(entry)
end

function admin.refund(id, archived_players, archived_deltas, entry)
  local game = fields.read(keys.game(id or ''), 'players', 'deltas')
  if not (game.players or archived_players) then return {result = 'no_record'} end
  if corrections.were_refunded(id) then return {result = 'unchanged'} end
  local deltas, amounts = fields.by_seat(game.deltas or archived_deltas), {0, 0, 0}
  local players = fields.by_seat(game.players or archived_players)
  for seat, player in ipairs(players) do
    -- The house stood behind a bot, and has what a deleted account held.
    if player ~= '' and exists(player) then
      chips.check_account(player)
      amounts[seat] = math.max(-tonumber(deltas[seat]), -chips.spare(player))
    end
  end
  for seat, player in ipairs(players) do
    chips.give_from_house(player, amounts[seat], 'refund ' .. id)
  end
  redis.call('SADD', keys.refunds, id)
  corrections.add('refund', id)
  return done(entry, amounts)
end

function admin.adjust(player, amount, reason, entry)
  if not exists(player) then return {result = 'deleted'} end
  chips.check_account(player)
  local spare = chips.spare(player)
  if -tonumber(amount) > spare then return {result = 'too_much', amounts = {spare}} end
  chips.give_from_house(player, tonumber(amount), 'adjustment: ' .. reason)
  return done(entry, {redis.call('HGET', keys.player(player), 'balance')})
end

function admin.ban(player, entry)
  if not exists(player) then return {result = 'deleted'} end
  if redis.call('HSETNX', keys.player(player), 'banned', clock.now) == 0 then
    return {result = 'unchanged'}
  end
  parties.leave(player)
  presence.shut_out(player)
  corrections.add('ban', player)
  return done(entry)
end

function admin.unban(player, entry)
  if not exists(player) then return {result = 'deleted'} end
  if redis.call('HDEL', keys.player(player), 'banned') == 0 then return {result = 'unchanged'} end
  corrections.add('unban', player)
  return done(entry)
end

function admin.clear_rating(player, entry)
  if not exists(player) then return {result = 'deleted'} end
  corrections.add('clear', player)
  return done(entry)
end

function admin.rename(player, name, entry)
  if not exists(player) then return {result = 'deleted'} end
  if redis.call('HGET', keys.player(player), 'name') == name then return {result = 'unchanged'} end
  redis.call('HSET', keys.player(player), 'name', name)
  return done(entry)
end

function admin.reset_password(player, username, looks, code_hash, entry)
  if not exists(player) then return {result = 'deleted'} end
  local present = redis.call('HGET', keys.player(player), 'username')
  if present and present ~= username then return {result = 'has_username'} end
  if not present and #usernames.like(username, looks) > 0 then
    return {result = 'username_taken'}
  end
  usernames.list_looks(username, looks)
  redis.call('HSET', keys.player(player), 'username', username)
  redis.call('HSET', keys.username(username), 'player', player, 'password', code_hash,
    'code_until', clock.now + policy.RESET_CODE_MS)
  redis.call('HDEL', keys.username(username), 'code_device', 'addresses', 'devices')
  accounts.sign_all_out(player)
  return done(entry)
end

function admin.read_log(count)
  local logged = {}
  for index, line in ipairs(redis.call('LRANGE', keys.admin_log, 0, tonumber(count) - 1)) do
    local at, entry = line:match('^(%d+) (.*)$')
    logged[index] = {at = at, entry = entry}
  end
  return logged
end

function admin.inspect_player(player)
  if not (player and exists(player)) then return end
  local found = fields.read(keys.player(player), 'name', 'username', 'balance', 'games', 'wins',
    'banned', 'gateway', 'room', 'table', 'last_game')
  found.party, found.movements = (parties.read(parties.of(player)) or {}).code, {}
  for index, line in ipairs(redis.call('LRANGE', keys.movements(player), 0, -1)) do
    local at, amount, balance, why = line:match('^(%S+) (%S+) (%S+) (.*)$')
    found.movements[index] = {at = at, amount = amount, balance = balance, why = why}
  end
  return found
end

function admin.inspect_game(id)
  local game = fields.read(keys.game(id or ''), 'record', 'players')
  return game.record and {record = game.record, players = fields.by_seat(game.players)}
end

return admin
