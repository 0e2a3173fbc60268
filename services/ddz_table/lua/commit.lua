-- Writes each table's state, events, due time and commands' outcomes together, or none of them.
-- A game's last commit also pays the players, frees their seats and files the record.
-- Replies {} on a conflict, and otherwise {1, recent events if asked for...}.
-- uses: stamps chips unseating
local KEEP_GAMES_MS, KEEP_GAMES_COUNT = options()
-- A gateway that has missed more than these takes a snapshot instead.
local EVENTS_KEPT = 8
local FINISHED_TABLE_MS = 180000
local SIMULATED_RECORD_MS = 60000
local OUTCOME = '(%w+) (%d+) (%d+) (%w*) (%d+) ([^;]+)'
local FIRST_EVENT_KEPT = tostring(-EVENTS_KEPT)

-- The outcomes to record, or false where the table or one of the players has moved on.
local function if_unchanged(id, version, text)
  if (redis.call('HGET', table_key(id), 'version') or '') ~= version then return false end
  local outcomes = {}
  for player, epoch, counter, key, latest_counter, outcome in text:gmatch(OUTCOME) do
    local latest = redis.call('HMGET', player_key(player), 'epoch', 'counter')
    if latest[1] ~= epoch or latest[2] ~= latest_counter then return false end
    -- A repeat is answered without the seq of its event, so that is not kept for it.
    local if_repeated = outcome:sub(1, 2) == 'ok' and 'ok' or outcome
    outcomes[#outcomes + 1] = {player, counter, key, outcome, if_repeated}
  end
  return outcomes
end

local function check_accounts(players, deltas)
  for seat, player in ipairs(players) do
    if player ~= '' then
      local account = redis.call('HMGET', player_key(player), 'balance', 'games', 'wins')
      for field = 1, 3 do
        if deltas[seat] ~= '0' and not (account[field] or ''):match('^-?%d+$') then
          error('the account of ' .. player .. ' cannot be read')
        end
      end
    end
  end
end

local function pay(player, delta)
  if delta == '0' then return end
  if player == '' then return redis.call('HINCRBY', CHIPS, 'house', delta) end
  add_chips(player, delta)
  redis.call('HINCRBY', player_key(player), 'games', 1)
  if tonumber(delta) > 0 then redis.call('HINCRBY', player_key(player), 'wins', 1) end
end

local function file_record(id, record)
  redis.call('SET', game_key(id), record, 'PX', KEEP_GAMES_MS)
  redis.call('ZADD', GAMES, NOW, id)
  -- A few at a time, so that lowering a limit does not stall Redis.
  local expired = redis.call('ZCOUNT', GAMES, '-inf', NOW - tonumber(KEEP_GAMES_MS))
  local surplus = math.max(expired, redis.call('ZCARD', GAMES) - tonumber(KEEP_GAMES_COUNT))
  if surplus > 0 then
    for _, old in ipairs(redis.call('ZRANGE', GAMES, 0, math.min(surplus, 16) - 1)) do
      redis.call('DEL', game_key(old))
      redis.call('ZREM', GAMES, old)
    end
  end
end

local function finish(id, players, deltas, record)
  for seat, player in ipairs(players) do
    pay(player, deltas[seat])
    if player ~= '' and redis.pcall('HGET', player_key(player), 'table') == id then
      free_seat(player)
      redis.call('HSET', player_key(player), 'last_game', id)
    end
  end
  if is_simulated(table.concat(players)) then
    -- Not among the counted records, where it would push out a real one.
    redis.call('SET', game_key(id), record, 'PX', SIMULATED_RECORD_MS)
  else
    file_record(id, record)
  end
  redis.call('HSET', table_key(id), 'settled', 1)
  -- Both stay a while, for a gateway that missed the end.
  redis.call('PEXPIRE', table_key(id), FINISHED_TABLE_MS)
  redis.call('PEXPIRE', events_key(id), FINISHED_TABLE_MS)
end

local function append_events(id, events)
  local frames = {events}
  if events:find('\n', 1, true) then -- Matching is slow, and most commits have one event.
    frames = {}
    for frame in events:gmatch('[^\n]+') do frames[#frames + 1] = frame end
  end
  local length = redis.pcall('RPUSH', events_key(id), unpack(frames))
  if type(length) == 'table' then
    if is_outage(tostring(length.err)) then error(length) end
    -- They are only a spare copy: a gateway that misses them takes a snapshot.
    redis.call('DEL', events_key(id))
    redis.call('RPUSH', events_key(id), unpack(frames))
  elseif length > EVENTS_KEPT then
    redis.call('LTRIM', events_key(id), FIRST_EVENT_KEPT, '-1')
  end
end

local function commit(id, version, outcomes, state, seq, events, due, record, deltas, resend)
  outcomes = if_unchanged(id, version, outcomes)
  if not outcomes then return {} end
  local players
  if record ~= '' then
    players, deltas = by_seat(redis.call('HGET', table_key(id), 'players')), by_seat(deltas)
    check_accounts(players, deltas)
  end

  if events ~= '' then append_events(id, events) end
  if state ~= '' then
    redis.call('HSET', table_key(id), 'version', version + 1, 'seq', seq, 'state', state)
  end
  if due == '' then redis.call('ZREM', DUE, id) else redis.call('ZADD', DUE, due, id) end
  for index = 1, #outcomes do record_outcome(unpack(outcomes[index])) end
  if record ~= '' then finish(id, players, deltas, record) end

  if resend == '' then return {1} end
  return {1, unpack(redis.call('LRANGE', events_key(id), 0, -1))}
end

return for_each_row(commit)
