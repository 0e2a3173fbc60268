-- Applies the requests of a player who is not at a table. Replies {verdict, outcome, the player's
-- table, then a player and their gateway for each friend to tell}, or {} for a command that gets no
-- answer. `min_balance` is empty for a room that does not exist; `word` is a code, or "1" for on.
-- uses: stamps health party_requests
local NAMES_A_ROOM = {join = true, practice = true, party_open = true}
local MAY_OPEN_A_TABLE = {practice = true, party_ready = true}

local function add_friends(reply, code)
  for _, member in ipairs(code and party_seats(code) or {}) do
    local gateway = member and redis.call('HGET', player_key(member), 'gateway')
    if gateway then
      reply[#reply + 1] = member
      reply[#reply + 1] = gateway
    end
  end
end

local function apply(player, epoch, counter, key, last_game, kind, room, min_balance, terms, ticket,
    word)
  local verdict, before = judge_stamp(player, epoch, counter, key)
  local gateway, queued, balance, banned, seated_at, ended, old_party = unpack(redis.call('HMGET',
    player_key(player), 'gateway', 'room', 'balance', 'banned', 'table', 'last_game', 'party'))
  -- Without a gateway the socket has closed, and its player must not be left in a queue.
  if verdict == 'stale' or not gateway then return {} end
  -- A game counts until the socket knows that it is over, which keeps a client's games in order.
  local unfinished = seated_at or (ended ~= last_game and ended)
  if verdict ~= 'new' then return {verdict, before, unfinished or ''} end

  local outcome = 'ok'
  if kind ~= 'cancel' and banned then
    outcome = 'banned'
  elseif NAMES_A_ROOM[kind] and min_balance == '' then
    outcome = 'unknown_room'
  elseif unfinished then
    outcome = 'already_seated'
  elseif MAY_OPEN_A_TABLE[kind] and not may_open_tables() then
    return {}
  elseif party_requests[kind] then
    outcome, unfinished = party_requests[kind](player, queued, word, room, terms, ticket)
    if not outcome then return {} end
  elseif kind == 'cancel' then
    leave_queue(player, queued)
    outcome = 'ok:' .. (queued or '')
  elseif kind == 'practice' then
    leave_queue(player, queued)
    leave_party(player)
    unfinished = open_table(room, terms, shuffled({player}, ticket), ticket)
  elseif tonumber(balance) < tonumber(min_balance) then
    outcome = 'insufficient_balance'
  elseif queued ~= room then
    leave_queue(player, queued)
    if old_party then leave_party(player) end
    enter_queue(player, room)
  end
  record_outcome(player, counter, key, before, outcome, outcome)

  local reply = {verdict, outcome, unfinished or ''}
  add_friends(reply, old_party)
  if kind == 'party_join' and outcome == 'ok' then add_friends(reply, word) end
  return reply
end

return for_each_row(apply)
