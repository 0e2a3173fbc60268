local accounts = require 'home.accounts'
local actions = require 'home.support.actions'
local membership = require 'home.tournaments.membership'
local presence = require 'home.presence'

local entrants = {}

local function has_ended(id)
  return (redis.call('HGET', keys.tournament(id), 'stage') or 'over') == 'over'
end

local function refuse_newcomer(id)
  local head = fields.read(keys.tournament(id), 'joinable', 'entrants', 'size')
  if head.joinable ~= '1' then return 'entry_closed' end
  -- The rows of those who were removed stay, so they have a bound too.
  local is_full = tonumber(head.entrants) >= tonumber(head.size)
    or redis.call('HLEN', keys.entrants(id)) >= 2 * policy.MOST_ENTRANTS
  return is_full and 'tournament_full'
end

function entrants.join(id, player, entropy)
  local refused, status = accounts.refuse_change(player), membership.status_of(id, player)
  if refused then return refused.refusal end
  if has_ended(id) then return 'has_ended' end
  if status == 'in' then return 'already_entered' end
  if status == 'removed' then return 'removed' end
  local refusal = not status and refuse_newcomer(id)
  if refusal then return refusal end
  if #membership.unfinished(player, 'entered') >= policy.TOURNAMENTS_ENTERED then
    return 'too_many_entered'
  end
  if status then
    membership.set_status(id, player, 'in')
  else
    local number = redis.call('HINCRBY', keys.tournament(id), 'joins', 1)
    redis.call('HINCRBY', keys.tournament(id), 'entrants', 1)
    redis.call('HSET', keys.entrants(id), player,
      string.format('%d %.0f in %s', number, clock.now, entropy or ''))
    membership.note_change(id)
  end
  membership.add(player, 'entered', id)
  presence.have_socket_checked(player)
  return 'done'
end

function entrants.leave(id, player)
  if has_ended(id) then return 'has_ended' end
  if membership.status_of(id, player) ~= 'in' then return 'not_entered' end
  membership.leave(id, player)
  return 'done'
end

function entrants.remove(id, player, entry)
  if entry and actions.is_repeat(entry) then return 'done' end
  if has_ended(id) then return 'has_ended' end
  local status = player and membership.status_of(id, player)
  if status ~= 'in' and status ~= 'left' then return 'not_entered' end
  membership.drop(player, 'entered', id)
  membership.set_status(id, player, 'removed')
  redis.call('HINCRBY', keys.tournament(id), 'entrants', -1)
  if entry then actions.done(entry) end
  return 'done'
end

return entrants
