-- Applies each of a player's commands at most once, however often and late it arrives.
-- An outcome is "ok" or an error code, perhaps followed by ":" and one detail.
local REQUESTS_KEPT = 16
local REQUESTS_KEPT_SECONDS = 600
local EXPIRY = tostring(REQUESTS_KEPT_SECONDS) -- Once, because writing a number out is slow.
local THIS_SECOND = string.format('%08x', math.ceil(NOW / 1000))
-- A player's requests are one string, far smaller than a hash. Newest first, each is ";", its key,
-- its second in hex, and then "!" and its outcome unless that is "ok".
local ENTRY_BYTES = 1 + 12 + #THIS_SECOND

-- Returns a verdict, and the outcome recorded before. With "new", the player's requests instead.
--   stale:  from an older socket, or overtaken by a later command; drop it
--   again:  another copy of the latest command
--   repeat: a new command with a request id that the player has used already
--   new:    apply it or refuse it, then `record_outcome`
local function judge_stamp(player, epoch, counter, request_key)
  local latest = redis.call('HMGET', player_key(player), 'epoch', 'counter', 'outcome')
  if latest[1] ~= epoch or tonumber(counter) < tonumber(latest[2]) then return 'stale', '' end
  if counter == latest[2] then return 'again', latest[3] end

  local requests = request_key ~= '' and redis.call('GET', requests_key(player))
  if requests then
    local _, found = requests:find(';' .. request_key, 1, true)
    if found then
      local second, outcome = requests:match('^(........)!?([^;]*)', found + 1)
      if NOW / 1000 - tonumber(second, 16) <= REQUESTS_KEPT_SECONDS then
        return 'repeat', outcome == '' and 'ok' or outcome
      end
    end
  end
  return 'new', requests or ''
end

-- All that fit beside one more.
local function newest_of(requests)
  local cut = (REQUESTS_KEPT - 1) * ENTRY_BYTES + 1
  if requests:find('!', 1, true) then -- Otherwise all entries are of one length.
    cut = 1
    for _ = 2, REQUESTS_KEPT do cut = cut and requests:find(';', cut + 1, true) end
  end
  return cut and requests:sub(1, cut - 1) or requests
end

-- `older` is what `judge_stamp` returned. A later command with the same request id
-- will be given `if_repeated`.
local function record_outcome(player, counter, request_key, older, outcome, if_repeated)
  redis.call('HSET', player_key(player), 'counter', counter, 'outcome', outcome)
  if request_key == '' then return end

  if #older >= REQUESTS_KEPT * ENTRY_BYTES then older = newest_of(older) end
  local ending = if_repeated == 'ok' and '' or '!' .. if_repeated
  redis.call('SET', requests_key(player), ';' .. request_key .. THIS_SECOND .. ending .. older,
    'EX', EXPIRY)
end
