-- Changes to an account. The options are the action, the player, and the action's own.
-- Replies {'ok', ...}, or {the error's code, ...}.
-- uses: chips presence party
local DEVICES = 10
local DAY_MS = 86400000
local actions = {}

local function tokens_of(player)
  local digests = {}
  for digest in (redis.call('HGET', player_key(player), 'tokens') or ''):gmatch('%x+') do
    digests[#digests + 1] = digest
  end
  return digests
end

local function keep_tokens(player, digests)
  redis.call('HSET', player_key(player), 'tokens', table.concat(digests, ' '))
end

local function revoke(player, digest)
  redis.call('DEL', token_key(digest))
  if redis.call('HGET', player_key(player), 'device') == digest:sub(1, 8) then shut_out(player) end
end

function actions.add_password(player, username, hash)
  if is_simulated(player) or redis.call('HEXISTS', player_key(player), 'username') == 1 then
    return {'has_password'}
  end
  if redis.call('EXISTS', username_key(username)) == 1 then return {'username_taken'} end
  redis.call('HSET', username_key(username), 'player', player, 'password', hash)
  redis.call('HSET', player_key(player), 'username', username)
  return {'ok'}
end

function actions.sign_in(player, digest, username)
  local digests = tokens_of(player)
  if #digests >= DEVICES then revoke(player, table.remove(digests, 1)) end
  digests[#digests + 1] = digest
  keep_tokens(player, digests)
  redis.call('SET', token_key(digest), player)
  redis.call('DEL', tries_key('password:' .. username))
  return {'ok'}
end

function actions.sign_out(player, digest)
  -- A guest's token is the only way in, so this would strand their chips.
  if redis.call('HEXISTS', player_key(player), 'username') == 0 then return {'no_password'} end
  local others = {}
  for _, kept in ipairs(tokens_of(player)) do
    if kept ~= digest then others[#others + 1] = kept end
  end
  keep_tokens(player, others)
  revoke(player, digest)
  return {'ok'}
end

function actions.delete(player)
  local balance, id, username = unpack(redis.call('HMGET', player_key(player),
    'balance', 'table', 'username'))
  if id then return {'already_seated'} end
  go_offline(player)
  leave_party(player)
  give_from_house(player, -tonumber(balance), 'account deleted')
  for _, digest in ipairs(tokens_of(player)) do redis.call('DEL', token_key(digest)) end
  if username then redis.call('DEL', username_key(username)) end
  redis.call('DEL', player_key(player), requests_key(player), history_key(player),
    movements_key(player))
  return {'ok', tonumber(balance)}
end

function actions.top_up(player, poor_below, up_to)
  local balance, id, last_at = unpack(redis.call('HMGET', player_key(player),
    'balance', 'table', 'topped_up_at'))
  if tonumber(balance) >= tonumber(poor_below) then return {'not_poor'} end
  if id then return {'already_seated'} end
  local wait_ms = tonumber(last_at or 0) + DAY_MS - NOW
  if wait_ms > 0 then return {'topped_up_today', math.ceil(wait_ms / 1000)} end
  local amount = tonumber(up_to) - tonumber(balance)
  redis.call('HSET', player_key(player), 'topped_up_at', NOW)
  give_from_house(player, amount, 'top-up')
  return {'ok', amount}
end

local action, player = options()
local stored = redis.call('HMGET', player_key(player), 'epoch', 'banned')
if not stored[1] then return {'unauthorized'} end
if stored[2] and action ~= 'sign_out' then return {'banned'} end
return actions[action](select(2, options()))
