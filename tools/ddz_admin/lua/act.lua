-- An operator's actions. The options are the action, its entry for the log, and its own.
-- Replies {'ok', ...}, {'unchanged'} for what was done already, or {why not, ...}.
-- uses: chips presence party
local ACTIONS_KEPT = 10000
local actions = {}

-- Only a table worker writes a game, so this asks the next one that loads it.
function actions.abort(id)
  local stored = redis.call('HMGET', table_key(id), 'players', 'settled', 'called_off')
  if stored[3] then return {'unchanged'} end
  if not stored[1] or stored[2] then return {'not_live'} end
  redis.call('HSET', table_key(id), 'called_off', 1)
  redis.pcall('HINCRBY', table_key(id), 'version', 1)
  redis.call('ZADD', DUE, NOW, id)
  return {'ok'}
end

-- Replies with what each seat's balance changed by, and then the house's.
function actions.refund(id)
  local players, deltas, refunded = unpack(redis.call('HMGET', game_key(id),
    'players', 'deltas', 'refunded_at'))
  if not players then return {'no_record'} end
  if refunded then return {'unchanged'} end
  local reply, house = {'ok', 0, 0, 0}, 0
  for seat, player in ipairs(by_seat(players)) do
    -- The house stood behind a bot, and has what a deleted account held.
    if player ~= '' and redis.call('EXISTS', player_key(player)) == 1 then
      local amount = math.max(-tonumber(by_seat(deltas)[seat]), -spare_chips(player))
      give_from_house(player, amount, 'refund ' .. id)
      reply[seat + 1], house = amount, house - amount
    end
  end
  redis.call('HSET', game_key(id), 'refunded_at', NOW)
  reply[5] = house
  return reply
end

function actions.adjust(player, amount, reason)
  local spare = spare_chips(player)
  if -tonumber(amount) > spare then return {'too_much', spare} end
  give_from_house(player, tonumber(amount), 'adjustment: ' .. reason)
  return {'ok', tonumber(redis.call('HGET', player_key(player), 'balance'))}
end

function actions.ban(player)
  if redis.call('HSETNX', player_key(player), 'banned', NOW) == 0 then return {'unchanged'} end
  leave_party(player)
  shut_out(player)
  return {'ok'}
end

function actions.unban(player)
  return {redis.call('HDEL', player_key(player), 'banned') == 1 and 'ok' or 'unchanged'}
end

function actions.note() return {'ok'} end

local ON_A_PLAYER = {adjust = true, ban = true, unban = true}
local action, entry, subject = options()
if ON_A_PLAYER[action] and redis.call('EXISTS', player_key(subject)) == 0 then return {'deleted'} end
local reply = actions[action](select(3, options()))
if reply[1] == 'ok' then
  redis.call('LPUSH', ADMIN_LOG, string.format('%d %s', NOW, entry))
  redis.call('LTRIM', ADMIN_LOG, 0, ACTIONS_KEPT - 1)
end
return reply
