local accounts = require 'home.accounts'
local actions = require 'home.support.actions'
local chips = require 'home.chips'
local corrections = require 'home.history.corrections'
local names = require 'home.names'
local parties = require 'home.parties'
local presence = require 'home.presence'
local seatings = require 'home.seatings'
local usernames = require 'home.usernames'

local admin = {}

local done = actions.done

local function exists(player)
  return redis.call('EXISTS', keys.player(player)) == 1
end

-- The reply where an action on this player is not to be done.
local function refuse(player, entry)
  if not exists(player) then return {result = 'deleted'} end
  if actions.is_repeat(entry) then return {result = 'repeated'} end
end

function admin.abort(id, entry)
  if actions.is_repeat(entry) then return {result = 'repeated'} end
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
  local refused = refuse(player, entry)
  if refused then return refused end
  chips.check_account(player)
  local spare = chips.spare(player)
  if -tonumber(amount) > spare then return {result = 'too_much', amounts = {spare}} end
  chips.give_from_house(player, tonumber(amount), 'adjustment: ' .. reason)
  return done(entry, {redis.call('HGET', keys.player(player), 'balance')})
end

function admin.ban(player, for_ms, entry)
  local refused = refuse(player, entry)
  if refused then return refused end
  local had_an_end = redis.call('ZREM', keys.bans, player) == 1
  if for_ms then redis.call('ZADD', keys.bans, clock.wall + tonumber(for_ms), player) end
  if redis.call('HSETNX', keys.player(player), 'banned', clock.now) == 0 then
    return (for_ms or had_an_end) and done(entry) or {result = 'unchanged'}
  end
  parties.leave(player)
  presence.shut_out(player)
  corrections.add('ban', player)
  return done(entry)
end

local function lift_ban(player)
  redis.call('ZREM', keys.bans, player)
  if redis.call('HDEL', keys.player(player), 'banned') == 0 then return false end
  corrections.add('unban', player)
  return true
end

function admin.unban(player, entry)
  return refuse(player, entry) or lift_ban(player) and done(entry) or {result = 'unchanged'}
end

function admin.lift_ended_bans()
  local ended = redis.call('ZRANGEBYSCORE', keys.bans, '-inf', clock.wall,
    'LIMIT', 0, policy.KEYS_A_PAGE)
  for _, player in ipairs(ended) do pcall(lift_ban, player) end
end

function admin.clear_rating(player, entry)
  local refused = refuse(player, entry)
  if refused then return refused end
  corrections.add('clear', player)
  return done(entry)
end

function admin.rename(player, name, folded, looks, entry)
  local refused = refuse(player, entry)
  if refused then return refused end
  local stored = fields.read(keys.player(player), 'name', 'name_locked')
  if name == stored.name and stored.name_locked then return {result = 'unchanged'} end
  if name ~= stored.name and names.is_taken(player, looks) then return {result = 'name_taken'} end
  names.give(player, name, folded, looks)
  redis.call('HSET', keys.player(player), 'name_locked', 1)
  return done(entry)
end

function admin.free_name(player, entry)
  local refused = refuse(player, entry)
  if refused then return refused end
  local was_locked = redis.call('HDEL', keys.player(player), 'name_locked') == 1
  return was_locked and done(entry) or {result = 'unchanged'}
end

function admin.add_note(player, note, entry)
  local refused = refuse(player, entry)
  if refused then return refused end
  redis.call('LPUSH', keys.notes(player), string.format('%d %s', clock.wall, note))
  redis.call('LTRIM', keys.notes(player), 0, policy.NOTES_KEPT - 1)
  return done(entry)
end

function admin.reset_password(player, username, looks, code_hash, entry)
  local refused = refuse(player, entry)
  if refused then return refused end
  local present = redis.call('HGET', keys.player(player), 'username')
  if present and present ~= username then return {result = 'has_username'} end
  if not present and #usernames.like(username, looks) > 0 then
    return {result = 'username_taken'}
  end
  usernames.list_looks(username, looks)
  redis.call('HSET', keys.player(player), 'username', username)
  names.list(player)
  redis.call('HSET', keys.username(username), 'player', player, 'password', code_hash,
    'code_until', clock.now + policy.RESET_CODE_MS)
  redis.call('HDEL', keys.username(username), 'code_device', 'addresses', 'devices')
  accounts.sign_all_out(player)
  return done(entry)
end

function admin.inspect_player(player)
  if not (player and exists(player)) then return end
  local found = fields.read(keys.player(player), 'name', 'username', 'balance', 'games', 'wins',
    'banned', 'gateway', 'room', 'table', 'last_game', 'avatar', 'name_locked', 'invited_by',
    'signed_up_at', 'seen_at')
  found.avatar, found.banned_until = found.avatar or 0, redis.call('ZSCORE', keys.bans, player)
  found.notes = {}
  for index, line in ipairs(redis.call('LRANGE', keys.notes(player), 0, -1)) do
    local at, entry = line:match('^(%d+) (.*)$')
    found.notes[index] = {at = at, entry = entry}
  end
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
