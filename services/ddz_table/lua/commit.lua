-- Writes each table's state, events, due time and commands' outcomes together, or none of them.
-- A game's last commit also pays the players, frees their seats and files the record.
-- Replies {} on a conflict, and otherwise {1, recent events if asked for...}.
-- uses: stamps events chips unseating filing party
local KEEP_GAMES_MS, KEEP_GAMES_COUNT = options()
local FINISHED_TABLE_MS = 180000
local OUTCOME = '(%w+) (%d+) (%d+) (%w*) ([^;]+)'

-- The outcomes to record, or false where the table has moved on or a command is not new.
local function if_unchanged(id, version, text)
  if (redis.call('HGET', table_key(id), 'version') or '') ~= version then return false end
  local outcomes = {}
  for player, epoch, counter, key, outcome in text:gmatch(OUTCOME) do
    local verdict, older = judge_stamp(player, epoch, counter, key)
    if verdict ~= 'new' then return false end
    -- A repeat is answered without the seq of its event, so that is not kept for it.
    local if_repeated = outcome:sub(1, 2) == 'ok' and 'ok' or outcome
    outcomes[#outcomes + 1] = {player, counter, key, older, outcome, if_repeated}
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

local function pay(id, player, delta)
  if delta == '0' then return end
  if player == '' then return redis.call('HINCRBY', CHIPS, 'house', delta) end
  add_chips(player, delta, 'game ' .. id)
  redis.call('HINCRBY', player_key(player), 'games', 1)
  if tonumber(delta) > 0 then redis.call('HINCRBY', player_key(player), 'wins', 1) end
end

local function finish(id, players, deltas, scores, record)
  for seat, player in ipairs(players) do
    pay(id, player, deltas[seat])
    if player ~= '' and redis.pcall('HGET', player_key(player), 'table') == id then
      free_seat(player)
      redis.call('HSET', player_key(player), 'last_game', id)
    end
  end
  file_game(id, players, deltas, record, KEEP_GAMES_MS, KEEP_GAMES_COUNT)
  local party = redis.call('HGET', table_key(id), 'party')
  if party then add_to_party_score(party, id, scores) end
  redis.call('HSET', table_key(id), 'settled', 1)
  -- It stays a while, for a gateway that missed the end.
  redis.call('PEXPIRE', table_key(id), FINISHED_TABLE_MS)
end

local function write_state(id, version, seq, state, events)
  local fields = {'version', version + 1, 'seq', seq, 'state', state}
  local start = 1
  -- Newest first, so that an older one never takes its place in the ring.
  for age = 0, #EVENT_FIELDS - 1 do
    if start > #events then break end
    local stop = events:find('\n', start, true) or #events + 1
    fields[#fields + 1] = event_field(seq - age)
    fields[#fields + 1] = events:sub(start, stop - 1)
    start = stop + 1
  end
  redis.call('HSET', table_key(id), unpack(fields))
end

local function commit(id, version, outcomes, state, seq, events, due, record, amounts, resend)
  outcomes = if_unchanged(id, version, outcomes)
  if not outcomes then return {} end
  local players, deltas, scores
  if record ~= '' then
    players = by_seat(redis.call('HGET', table_key(id), 'players'))
    local first, second = amounts:match('^([^,]*,[^,]*,[^,]*),(.*)$')
    deltas, scores = by_seat(first), by_seat(second)
    check_accounts(players, deltas)
  end

  if state ~= '' then write_state(id, version, seq, state, events) end
  if due == '' then redis.call('ZREM', DUE, id) else redis.call('ZADD', DUE, due, id) end
  for index = 1, #outcomes do record_outcome(unpack(outcomes[index])) end
  if record ~= '' then finish(id, players, deltas, scores, record) end

  if resend == '' then return {1} end
  return {1, unpack(events_since(id, 0, tonumber(seq)))}
end

return for_each_row(commit)
