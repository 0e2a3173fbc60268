-- Applies each of a player's lobby commands at most once, however often and late it arrives.
-- An outcome is "ok" or an error code, perhaps followed by ":" and one detail.

local stamps = {}

-- A player's requests are one string, far smaller than a hash. Newest first, each is ";", its key,
-- its second in hex, and then "!" and its outcome unless that is "ok".

-- A `Judgement` of stamps.py.
function stamps.judge(player, epoch, counter, request_key)
  local latest = redis.call('HMGET', keys.player(player), 'epoch', 'counter', 'outcome')
  if latest[1] ~= epoch or tonumber(counter) < tonumber(latest[2]) then
    return {verdict = 'stale', outcome = ''}
  end
  if counter == latest[2] then return {verdict = 'redelivered', outcome = latest[3]} end

  local requests = request_key and redis.call('GET', keys.requests(player))
  if requests then
    local _, found = requests:find(';' .. request_key, 1, true)
    if found then
      local second, outcome = requests:match('^(........)!?([^;]*)', found + 1)
      if clock.now / 1000 - tonumber(second, 16) <= policy.REQUEST_IDS_KEPT_SECONDS then
        return {verdict = 'reused_id', outcome = outcome == '' and 'ok' or outcome}
      end
    end
  end
  return {verdict = 'new', outcome = ''}
end

-- Any further arguments are fields and values that the same write gives the player.
function stamps.record_outcome(player, counter, request_key, outcome, ...)
  redis.call('HSET', keys.player(player), 'counter', counter, 'outcome', outcome, ...)
  if request_key == '' then return end
  local second, ending = math.ceil(clock.now / 1000), outcome == 'ok' and '' or '!' .. outcome
  local kept = {string.format(';%s%08x%s', request_key, second, ending)}
  for older in (redis.call('GET', keys.requests(player)) or ''):gmatch(';[^;]+') do
    if #kept < policy.REQUEST_IDS_KEPT then kept[#kept + 1] = older end
  end
  redis.call('SET', keys.requests(player), table.concat(kept),
    'EX', policy.REQUEST_IDS_KEPT_SECONDS)
end

return stamps
