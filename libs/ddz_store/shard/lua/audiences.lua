-- A table's field `audience` has "GATEWAY:WATCHERS:UNTIL" for each gateway at which it is watched.
-- Its `talk0` to `talk2` have "UNTIL REQUEST": when that seat's limit is whole again, and its last.

local audiences = {}

-- An `Audience` of audiences.py, with the `leases` that have not run out.
function audiences.parse(text, except_gateway)
  local audience = {size = 0, gateways = {}, leases = {}}
  for lease, gateway, watchers, ends_at in (text or ''):gmatch('((%w+):(%d+):(%d+))') do
    if tonumber(ends_at) > clock.now and gateway ~= except_gateway then
      audience.size = audience.size + tonumber(watchers)
      table.insert(audience.gateways, gateway)
      table.insert(audience.leases, lease)
    end
  end
  return audience
end

-- Keeps a gateway's places for a while more. Returns how many it has gained, and how many watch.
function audiences.renew(key, stored, gateway, present, asking, most)
  local others = audiences.parse(stored, gateway)
  local free = math.max(0, tonumber(most) - others.size - tonumber(present))
  local admitted = math.min(tonumber(asking), free)
  local here = tonumber(present) + admitted
  if here > 0 then
    local ends_at = clock.now + policy.AUDIENCE_LEASE_MS
    table.insert(others.leases, string.format('%s:%d:%d', gateway, here, ends_at))
  end
  if others.leases[1] then
    redis.call('HSET', key, 'audience', table.concat(others.leases, ' '))
  else
    redis.call('HDEL', key, 'audience')
  end
  return admitted, others.size + here
end

local function seat_of(player, players)
  for index, seated in ipairs(players) do
    if seated == player then return index - 1 end
  end
end

function audiences.speak(id, player, request)
  local key = keys.table(id or '')
  local stored = fields.read(key, 'players', 'routes', 'audience')
  local players = fields.by_seat(stored.players or '')
  local seat = seat_of(player, players)
  if not seat then return {refusal = 'not_seated'} end
  local whole_at, last = (redis.call('HGET', key, 'talk' .. seat) or ''):match('^(%d+) (.*)$')
  if request == last then return {} end
  whole_at = math.max(tonumber(whole_at) or 0, clock.now) + policy.PHRASE_PERIOD_MS
  if whole_at - clock.now > policy.PHRASES_AT_ONCE * policy.PHRASE_PERIOD_MS then
    return {refusal = 'rate_limited'}
  end
  redis.call('HSET', key, 'talk' .. seat, string.format('%d %s', whole_at, request))
  return {
    seat = seat, players = players, routes = fields.by_seat(stored.routes or ''),
    audience = audiences.parse(stored.audience),
  }
end

return audiences
