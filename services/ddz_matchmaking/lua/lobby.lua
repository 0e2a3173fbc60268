-- Applies join, practice and cancel. Replies {verdict, outcome, the player's table}, or {} for a
-- command that gets no answer. `min_balance` is empty for a room that does not exist.
-- uses: stamps health queueing seating
local function apply(player, epoch, counter, key, last_game, kind, room, min_balance, terms, ticket)
  local verdict, before = judge_stamp(player, epoch, counter, key)
  local gateway, queued, balance, banned, seated_at, ended = unpack(redis.call('HMGET',
    player_key(player), 'gateway', 'room', 'balance', 'banned', 'table', 'last_game'))
  -- Without a gateway the socket has closed, and its player must not be left in a queue.
  if verdict == 'stale' or not gateway then return {} end
  -- A game counts until the socket knows that it is over, which keeps a client's games in order.
  local unfinished = seated_at or (ended ~= last_game and ended)
  if verdict ~= 'new' then return {verdict, before, unfinished or ''} end

  local outcome
  if kind ~= 'cancel' and banned then
    outcome = 'banned'
  elseif kind ~= 'cancel' and min_balance == '' then
    outcome = 'unknown_room'
  elseif unfinished then
    outcome = 'already_seated'
  elseif kind == 'cancel' then
    leave_queue(player, queued)
    outcome = 'ok:' .. (queued or '')
  elseif kind == 'practice' then
    if not may_open_tables() then return {} end
    leave_queue(player, queued)
    unfinished = open_table(room, terms, {player}, ticket)
    outcome = 'ok'
  elseif tonumber(balance) < tonumber(min_balance) then
    outcome = 'insufficient_balance'
  else
    if queued ~= room then
      leave_queue(player, queued)
      enter_queue(player, room)
    end
    outcome = 'ok'
  end
  record_outcome(player, counter, key, before, outcome, outcome)
  return {verdict, outcome, unfinished or ''}
end

return for_each_row(apply)
