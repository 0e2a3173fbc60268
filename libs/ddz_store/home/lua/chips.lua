-- Every change to a balance goes through here. Amounts are text, so that none is rounded.
local simulated = require 'home.simulated'

local chips = {}

-- Far from where Redis's integers overflow.
local MOST_DIGITS = 17

local function check_counts(owner, key, ...)
  for name, count in pairs(fields.read(key, ...)) do
    -- The house and the issue have no count until chips first move.
    local is_sound = count and count:match('^-?%d+$') and #count <= MOST_DIGITS
    if not (is_sound or not count and key == keys.chips) then
      error(string.format('corrupt: the %s of %s cannot be read', name, owner))
    end
  end
end

-- Lua does not roll back. So a script calls this for each account before it moves the first chip,
-- and after that nothing that it writes can fail.
function chips.check_account(player)
  check_counts('the house', keys.chips, 'house', 'issued')
  if player then check_counts(player, keys.player(player), 'balance', 'games', 'wins') end
end

local function note_movement(player, amount, balance, why)
  local movement = string.format('%d %s %d %s', clock.wall, amount, balance, why)
  redis.call('LPUSH', keys.movements(player), movement)
  redis.call('LTRIM', keys.movements(player), 0, policy.MOVEMENTS_KEPT - 1)
end

-- An audit reads balances a page at a time, and then reads again those that changed meanwhile.
local function note_for_audit(player)
  redis.call('ZADD', keys.recent_balances, clock.now, player)
  local stale = redis.call('ZRANGEBYSCORE', keys.recent_balances,
    '-inf', clock.now - policy.RECENT_BALANCES_MS, 'LIMIT', 0, 4)
  if stale[1] then redis.call('ZREM', keys.recent_balances, unpack(stale)) end
end

function chips.add(player, amount, why)
  local balance = redis.call('HINCRBY', keys.player(player), 'balance', amount)
  if simulated.is(player) then return end -- Their chips are not among those issued.
  -- Damage to these must not stop a payment half-way. The audit reports it.
  pcall(note_movement, player, amount, balance, why)
  pcall(note_for_audit, player)
end

function chips.issue(player, amount, why)
  chips.add(player, amount, why)
  if not simulated.is(player) then redis.call('HINCRBY', keys.chips, 'issued', amount) end
end

function chips.add_to_house(amount)
  redis.call('HINCRBY', keys.chips, 'house', amount)
end

-- `amount` is a number. A negative one goes to the house.
function chips.give_from_house(player, amount, why)
  if amount == 0 then return end
  chips.add(player, string.format('%d', amount), why)
  if not simulated.is(player) then chips.add_to_house(string.format('%d', -amount)) end
end

-- What can be taken from a player while leaving enough for the worst loss of a game under way.
function chips.spare(player)
  local stored = fields.read(keys.player(player), 'balance', 'table')
  local reserve = stored.table and redis.call('HGET', keys.seating(stored.table), 'reserve') or 0
  return math.max(0, tonumber(stored.balance) - tonumber(reserve))
end

return chips
