-- Applies each of a player's commands at most once, however often and late it arrives.
-- An outcome is "ok" or an error code, perhaps followed by ":" and one detail.
local REQUESTS_KEPT = 16
local REQUESTS_KEPT_SECONDS = 600

-- Returns a verdict, the outcome recorded before (if any), and the player's latest counter.
--   stale:  from an older socket, or overtaken by a later command; drop it
--   again:  another copy of the latest command
--   repeat: a new command with a request id that the player has used already
--   new:    apply it or refuse it, then `record_outcome`
local function judge_stamp(player, epoch, counter, request_key)
  local latest = redis.call('HMGET', player_key(player), 'epoch', 'counter', 'outcome')
  if latest[1] ~= epoch or tonumber(counter) < tonumber(latest[2]) then return 'stale', '', '' end
  if counter == latest[2] then return 'again', latest[3], latest[2] end

  local requests = request_key ~= '' and redis.call('GET', requests_key(player))
  if requests then
    local _, found = requests:find(';' .. request_key .. ' ', 1, true)
    if found then
      local second, outcome = requests:match('^(%d+) ([^;]+)', found + 1)
      if NOW / 1000 - tonumber(second) <= REQUESTS_KEPT_SECONDS then
        return 'repeat', outcome, latest[2]
      end
    end
  end
  return 'new', '', latest[2]
end

local function record_outcome(player, counter, request_key, outcome)
  redis.call('HSET', player_key(player), 'counter', counter, 'outcome', outcome)
  if request_key == '' then return end

  -- One string of ";key second outcome" entries, newest first: far smaller than a hash.
  local requests = ';' .. request_key .. ' ' .. math.ceil(NOW / 1000) .. ' '
    .. outcome .. (redis.call('GET', requests_key(player)) or '')
  local surplus = 1
  for _ = 1, REQUESTS_KEPT do
    surplus = surplus and requests:find(';', surplus + 1, true)
  end
  if surplus then requests = requests:sub(1, surplus - 1) end
  redis.call('SET', requests_key(player), requests, 'EX', REQUESTS_KEPT_SECONDS)
end
