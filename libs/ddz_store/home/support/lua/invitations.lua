local actions = require 'home.support.actions'

local invitations = {}

local function delete(id)
  redis.call('ZREM', keys.invitations, id)
  return redis.call('DEL', keys.invitation(id)) == 1
end

function invitations.add(id, code, uses, for_ms, by, reason, entry)
  if actions.is_repeat(entry) then return {result = 'repeated'} end
  for _, expired in ipairs(redis.call('ZRANGEBYSCORE', keys.invitations, '-inf', clock.wall)) do
    delete(expired)
  end
  if redis.call('ZCARD', keys.invitations) >= policy.MOST_INVITATIONS then
    return {result = 'too_many_invitations'}
  end
  local expires_at = string.format('%d', clock.wall + tonumber(for_ms))
  redis.call('HSET', keys.invitation(id), 'code', code, 'uses', uses, 'used', 0,
    'expires_at', expires_at, 'by', by, 'reason', reason or '')
  redis.call('ZADD', keys.invitations, expires_at, id)
  return actions.done(entry, {expires_at})
end

function invitations.withdraw(id, entry)
  if actions.is_repeat(entry) then return {result = 'repeated'} end
  return delete(id) and actions.done(entry) or {result = 'no_invitation'}
end

-- Who made it, if it is still good.
function invitations.find_inviter(id)
  local stored = fields.read(keys.invitation(id), 'expires_at', 'by')
  return stored.by and tonumber(stored.expires_at) > clock.wall and stored.by
end

function invitations.use(id)
  local used = redis.call('HINCRBY', keys.invitation(id), 'used', 1)
  if used >= tonumber(redis.call('HGET', keys.invitation(id), 'uses')) then delete(id) end
end

function invitations.list_open()
  local open = {}
  for _, id in ipairs(redis.call('ZREVRANGE', keys.invitations, 0, -1)) do
    local stored = fields.read(keys.invitation(id),
      'code', 'uses', 'used', 'expires_at', 'by', 'reason')
    stored.id = id
    if stored.code and tonumber(stored.expires_at) > clock.wall then open[#open + 1] = stored end
  end
  return open
end

return invitations
