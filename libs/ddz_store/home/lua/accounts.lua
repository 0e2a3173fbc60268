local chips = require 'home.chips'
local daily_deals = require 'home.daily.deals'
local invitations = require 'home.support.invitations'
local membership = require 'home.tournaments.membership'
local names = require 'home.names'
local parties = require 'home.parties'
local presence = require 'home.presence'
local simulated = require 'home.simulated'
local tries = require 'home.tries'
local usernames = require 'home.usernames'

local accounts = {}

local DAY_MS = 86400000

local function tokens_of(player)
  local digests = {}
  for digest in (redis.call('HGET', keys.player(player), 'tokens') or ''):gmatch('%x+') do
    digests[#digests + 1] = digest
  end
  return digests
end

local function keep_tokens(player, digests)
  redis.call('HSET', keys.player(player), 'tokens', table.concat(digests, ' '))
end

local function revoke(player, digest)
  redis.call('DEL', keys.token(digest))
  if redis.call('HGET', keys.player(player), 'device') == digest:sub(1, 8) then
    presence.shut_out(player)
  end
end

function accounts.sign_all_out(player, except_digest)
  for _, digest in ipairs(tokens_of(player)) do
    if digest ~= except_digest then revoke(player, digest) end
  end
  keep_tokens(player, {except_digest})
end

-- Keeps the latest marks in that field, which is 'addresses' or 'devices'.
local function remember(username, field, mark)
  if not mark then return end
  local marks = {mark}
  for known in (redis.call('HGET', keys.username(username), field) or ''):gmatch('%x+') do
    if known ~= mark and #marks < policy.KNOWN_ADDRESSES then marks[#marks + 1] = known end
  end
  redis.call('HSET', keys.username(username), field, table.concat(marks, ' '))
end

local function ms_to_next_top_up(topped_up_at)
  return tonumber(topped_up_at or 0) + policy.TOP_UP_INTERVAL_MS - clock.now
end

-- The reply where the account has been deleted or banned since its token or password was checked.
function accounts.refuse_change(player)
  local stored = fields.read(keys.player(player), 'epoch', 'banned')
  if not stored.epoch then return {refusal = 'unauthorized'} end
  if stored.banned then return {refusal = 'banned'} end
end

-- Likewise, or where the password has changed since: the old one must not let anybody back in.
local function refuse_old_password(player, checked_hash)
  local username = redis.call('HGET', keys.player(player), 'username')
  if username and redis.call('HGET', keys.username(username), 'password') ~= checked_hash then
    return {refusal = 'wrong_password'}
  end
  return accounts.refuse_change(player)
end

-- An `Account` of accounts.py, or nothing.
function accounts.read(player)
  local account = fields.read(keys.player(player),
    'name', 'balance', 'games', 'wins', 'username', 'avatar', 'topped_up_at')
  local wait_ms = ms_to_next_top_up(account.topped_up_at)
  account.next_top_up_at = wait_ms > 0 and clock.wall + wait_ms
  account.id, account.avatar = player, account.avatar or 0
  return account.name and account
end

function accounts.find_by_token(digest)
  local player = redis.call('GET', keys.token(digest))
  local account = player and accounts.read(player)
  if not account then return end
  local seen_at = tonumber(redis.call('HGET', keys.player(player), 'seen_at')) or 0
  if clock.now - seen_at > policy.SEEN_AGAIN_MS then
    redis.pcall('HSET', keys.player(player), 'seen_at', clock.now) -- A full Redis can be read.
  end
  return account
end

function accounts.find_owner(digest)
  return redis.call('GET', keys.token(digest))
end

function accounts.is_engaged(player)
  local stored = fields.read(keys.player(player), 'gateway', 'table', 'room')
  return stored.gateway and (stored.table or stored.room) and true or false
end

function accounts.find_credentials(username, looks)
  local found = usernames.like(username, looks)
  if #found ~= 1 then return end
  local stored = fields.read(keys.username(found[1]),
    'player', 'password', 'code_until', 'addresses', 'devices')
  return stored.player and {
    player = stored.player, password_hash = stored.password, is_reset_code = stored.code_until,
    known_addresses = stored.addresses or '', known_devices = stored.devices or '',
    username = found[1],
  }
end

-- Why that token may not see a members' server, or nothing.
function accounts.refuse_stranger(digest)
  local player = digest and redis.call('GET', keys.token(digest))
  return not player and 'unauthorized' or (accounts.refuse_change(player) or {}).refusal
end

function accounts.sign_up(player, digest, name, folded, looks, balance, address, most_a_minute,
    most_a_day, invitation, needs_invitation, utc_offset_ms)
  local invited_by = invitation and invitations.find_inviter(invitation)
  if needs_invitation and not invited_by then return {refusal = 'invitation_needed'} end
  if names.is_taken(player, looks) then return {refusal = 'name_taken'} end
  if most_a_minute then
    local wait = tries.wait_for('signups:' .. address, most_a_minute)
    if most_a_day then
      wait = math.max(wait, tries.wait_for('signups-today:' .. address, most_a_day))
    end
    if wait > 0 then return {refusal = 'rate_limited', wait_seconds = wait} end
    tries.count('signups:' .. address, 60)
    if most_a_day then tries.count('signups-today:' .. address, DAY_MS / 1000) end
  end
  chips.check_account(false)
  redis.call('HSET', keys.player(player), 'games', 0, 'wins', 0,
    'epoch', 0, 'counter', 0, 'tokens', digest, 'signed_up_at', clock.now, 'seen_at', clock.now)
  names.give(player, name, folded, looks)
  chips.issue(player, balance, 'sign-up')
  if invited_by then
    invitations.use(invitation)
    redis.call('HSET', keys.player(player), 'invited_by', invited_by)
  end
  if not simulated.is(player) then
    local day = math.floor((clock.wall + tonumber(utc_offset_ms)) / DAY_MS)
    redis.pcall('HINCRBY', keys.sign_ups, string.format('%d', day), 1)
    if not invited_by then redis.pcall('ZADD', keys.new_guests, clock.now, player) end
  end
  redis.call('SET', keys.token(digest), player)
  simulated.put_off_expiry(player)
  return {}
end

function accounts.add_password(player, username, looks, password_hash, address_mark, device_mark)
  local refused = accounts.refuse_change(player)
  if refused then return refused end
  if simulated.is(player) or redis.call('HEXISTS', keys.player(player), 'username') == 1 then
    return {refusal = 'has_password'}
  end
  if #usernames.like(username, looks) > 0 then return {refusal = 'username_taken'} end
  redis.call('HSET', keys.username(username), 'player', player, 'password', password_hash)
  remember(username, 'addresses', address_mark)
  remember(username, 'devices', device_mark)
  usernames.list_looks(username, looks)
  redis.call('HSET', keys.player(player), 'username', username)
  names.list(player)
  return {}
end

function accounts.change_profile(player, name, folded, looks, avatar)
  local refused = accounts.refuse_change(player)
  if refused then return refused end
  local stored = fields.read(keys.player(player), 'name', 'name_locked')
  if name and name ~= stored.name then
    if stored.name_locked then return {refusal = 'name_locked'} end
    if names.is_taken(player, looks) then return {refusal = 'name_taken'} end
    names.give(player, name, folded, looks)
  end
  if avatar then redis.call('HSET', keys.player(player), 'avatar', avatar) end
  return {}
end

function accounts.change_password(player, digest, checked_hash, new_hash, forgiven_tries)
  if redis.call('GET', keys.token(digest)) ~= player then return {refusal = 'unauthorized'} end
  local refused = refuse_old_password(player, checked_hash)
  if refused then return refused end
  local username = redis.call('HGET', keys.player(player), 'username')
  redis.call('HSET', keys.username(username), 'password', new_hash)
  redis.call('HDEL', keys.username(username), 'code_until', 'code_device')
  accounts.sign_all_out(player, digest)
  tries.forgive(forgiven_tries)
  return {}
end

function accounts.sign_in(player, digest, checked_hash, forgiven_tries, address_mark,
    device_mark, given_back_try)
  local refused = refuse_old_password(player, checked_hash)
  if refused then return refused end
  local username = redis.call('HGET', keys.player(player), 'username')
  local code = fields.read(keys.username(username), 'code_until', 'code_device')
  if code.code_until then
    -- A reset code signs in one device, which may ask again in case the reply was lost. The code
    -- stays as the present password, for that device to replace.
    local is_spent = code.code_device and code.code_device ~= device_mark
    local has_expired = tonumber(code.code_until) < clock.now
    if is_spent or has_expired then return {refusal = 'wrong_password'} end
    redis.call('HSET', keys.username(username), 'code_device', device_mark or 'unknown')
  end
  remember(username, 'addresses', address_mark)
  remember(username, 'devices', device_mark)
  local digests = tokens_of(player)
  if #digests >= policy.DEVICES_AN_ACCOUNT then revoke(player, table.remove(digests, 1)) end
  digests[#digests + 1] = digest
  keep_tokens(player, digests)
  redis.call('SET', keys.token(digest), player)
  if forgiven_tries then tries.forgive(forgiven_tries) end
  if given_back_try then tries.give_back(given_back_try) end
  return {}
end

function accounts.sign_out(player, digest, device_mark)
  local stored = fields.read(keys.player(player), 'epoch', 'username')
  if not stored.epoch then return {refusal = 'unauthorized'} end
  -- A guest's token is the only way in, so this would strand their chips.
  if not stored.username then return {refusal = 'no_password'} end
  -- It may have lost its cookie since it signed in.
  remember(stored.username, 'devices', device_mark)
  local others = {}
  for _, kept in ipairs(tokens_of(player)) do
    if kept ~= digest then others[#others + 1] = kept end
  end
  keep_tokens(player, others)
  revoke(player, digest)
  return {}
end

-- Others keep the records of their games, so the name is taken out of each afterwards.
local function leave_records(player)
  redis.call('SADD', keys.still_named, player)
  if redis.call('EXISTS', keys.archive) == 1 then redis.call('SADD', keys.deleted, player) end
end

function accounts.delete(player)
  local refused = accounts.refuse_change(player)
  if refused then return refused end
  local stored = fields.read(keys.player(player), 'balance', 'table', 'username', 'last_game')
  if stored.table then return {refusal = 'already_seated'} end
  chips.check_account(player)
  presence.shut_out(player)
  parties.leave(player)
  pcall(membership.leave_all, player)
  chips.give_from_house(player, -tonumber(stored.balance), 'account deleted')
  for _, digest in ipairs(tokens_of(player)) do redis.call('DEL', keys.token(digest)) end
  if stored.username then usernames.delete(stored.username) end
  names.unlist(player)
  redis.call('DEL', keys.player(player), keys.requests(player), keys.movements(player),
    keys.notes(player), keys.reports_of(player), keys.tries('hellos:' .. player),
    keys.tries('reports:' .. player))
  redis.pcall('ZREM', keys.new_guests, player)
  if stored.last_game then
    pcall(leave_records, player)
    pcall(daily_deals.forget, player)
  end
  return {chips = -tonumber(stored.balance)}
end

function accounts.delete_lapsed(player, keep_ms)
  local stored = fields.read(keys.player(player),
    'epoch', 'username', 'invited_by', 'gateway', 'seen_at')
  local is_kept = stored.username or stored.invited_by or stored.gateway or simulated.is(player)
  if is_kept or not stored.epoch then return end
  local has_lapsed = clock.now - tonumber(stored.seen_at) >= tonumber(keep_ms)
  -- A tournament may start later than a new guest would be kept.
  return has_lapsed and not membership.has_unfinished(player)
    and not accounts.delete(player).refusal
end

-- `new_guests` is scored by a time at which each was seen, which need not be the latest.
function accounts.delete_lapsed_new_guests(keep_ms, most)
  local deleted, lapsed_by = {}, clock.now - tonumber(keep_ms)
  for index, player in
      ipairs(redis.call('ZRANGEBYSCORE', keys.new_guests, '-inf', lapsed_by, 'LIMIT', 0, most)) do
    local is_sound, is_deleted = pcall(accounts.delete_lapsed, player, keep_ms)
    local stored = is_sound and fields.read(keys.player(player), 'seen_at', 'username') or {}
    if stored.seen_at and not stored.username then
      -- Somebody who is on line, seated or banned counts as seen now.
      local seen_at = tonumber(stored.seen_at) > lapsed_by and stored.seen_at or clock.now
      redis.call('ZADD', keys.new_guests, seen_at, player)
    else
      redis.call('ZREM', keys.new_guests, player)
    end
    deleted[index] = is_sound and is_deleted or false
  end
  return deleted
end

function accounts.top_up(player, poor_below, up_to)
  local refused = accounts.refuse_change(player)
  if refused then return refused end
  local stored = fields.read(keys.player(player), 'balance', 'table', 'topped_up_at')
  if tonumber(stored.balance) >= tonumber(poor_below) then return {refusal = 'not_poor'} end
  if stored.table then return {refusal = 'already_seated'} end
  local wait_ms = ms_to_next_top_up(stored.topped_up_at)
  if wait_ms > 0 then
    return {refusal = 'topped_up_today', wait_seconds = math.ceil(wait_ms / 1000)}
  end
  local amount = tonumber(up_to) - tonumber(stored.balance)
  chips.check_account(player)
  redis.call('HSET', keys.player(player), 'topped_up_at', clock.now)
  chips.give_from_house(player, amount, 'top-up')
  return {chips = amount}
end

return accounts
