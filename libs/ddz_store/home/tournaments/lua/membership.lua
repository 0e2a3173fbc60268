-- A player's fields `organises` and `entered` list tournaments. Those that have ended are dropped
-- when the field is next written, so that an ending need not visit thousands of players.

local membership = {}

function membership.unfinished(player, field)
  local ids = {}
  for id in (redis.call('HGET', keys.player(player), field) or ''):gmatch('%S+') do
    local stage = redis.pcall('HGET', keys.tournament(id), 'stage')
    if stage == 'open' or stage == 'running' then ids[#ids + 1] = id end
  end
  return ids
end

local function write(player, field, without, with)
  if redis.call('EXISTS', keys.player(player)) == 0 then return end
  local ids = {with}
  for _, id in ipairs(membership.unfinished(player, field)) do
    if id ~= without then ids[#ids + 1] = id end
  end
  redis.call('HSET', keys.player(player), field, table.concat(ids, ' '))
end

function membership.add(player, field, id) write(player, field, id, id) end
function membership.drop(player, field, id) write(player, field, id) end

function membership.is_entrant(player)
  return membership.unfinished(player, 'entered')[1] ~= nil
end

function membership.has_unfinished(player)
  return membership.is_entrant(player) or membership.unfinished(player, 'organises')[1] ~= nil
end

-- Something beside the head has changed, so matchmaking looks at the tournament.
function membership.note_change(id)
  redis.call('HINCRBY', keys.tournament(id), 'changes', 1)
  redis.call('ZADD', keys.due_tournaments, 'XX', 'LT', clock.now, id)
end

-- A row is "number joined_at status entropy", and the status is `in`, `left` or `removed`.
function membership.status_of(id, player)
  return (redis.call('HGET', keys.entrants(id), player) or ''):match('^%d+ %d+ (%a+)')
end

function membership.set_status(id, player, status)
  local number, entropy = redis.call('HGET', keys.entrants(id), player):match('^(%d+) %d+ %a+ (.*)')
  local row = string.format('%s %.0f %s %s', number, clock.now, status, entropy)
  redis.call('HSET', keys.entrants(id), player, row)
  membership.note_change(id)
end

-- Before the start they leave no trace. After it they stay in the standings.
function membership.leave(id, player)
  membership.drop(player, 'entered', id)
  if redis.call('HGET', keys.tournament(id), 'stage') ~= 'open' then
    return membership.set_status(id, player, 'left')
  end
  redis.call('HDEL', keys.entrants(id), player)
  redis.call('HINCRBY', keys.tournament(id), 'entrants', -1)
  membership.note_change(id)
end

function membership.leave_all(player)
  for _, id in ipairs(membership.unfinished(player, 'entered')) do membership.leave(id, player) end
end

return membership
