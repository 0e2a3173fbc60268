-- A line of an index is a text, a tab and a player's id. All have one score, so they sort by text.
local simulated = require 'home.simulated'

local names = {}

local function player_of(line) return line:match('[^\t]*$') end

-- A user name is folded already, but for Turkish's two other forms of i.
local function fold_username(username)
  return (username:gsub('i\204\135', 'i'):gsub('\196\177', 'i'))
end

-- Calls `visit` with each index and line that the player belongs in.
local function each_line(player, visit)
  if simulated.is(player) then return end -- They expire, and would leave their lines behind.
  local stored = fields.read(keys.player(player), 'folded', 'looks', 'username')
  if stored.folded then visit(keys.names, stored.folded .. '\t' .. player) end
  if not stored.username then return end
  visit(keys.names, fold_username(stored.username) .. '\t' .. player)
  for look in (stored.looks or ''):gmatch('[^ ]+') do
    visit(keys.member_looks, look .. '\t' .. player)
  end
end

-- A damaged index stops no change to an account. The audit reports it.
function names.list(player)
  each_line(player, function(index, line) redis.pcall('ZADD', index, 0, line) end)
end

function names.unlist(player)
  each_line(player, function(index, line) redis.pcall('ZREM', index, line) end)
end

function names.give(player, name, folded, looks)
  names.unlist(player)
  redis.call('HSET', keys.player(player), 'name', name, 'folded', folded, 'looks', looks or '')
  names.list(player)
end

-- Whether somebody else, who has a user name, has a name with one of these looks.
function names.is_taken(player, looks)
  if simulated.is(player) then return false end
  for look in (looks or ''):gmatch('[^ ]+') do
    local first, after = '[' .. look .. '\t', '(' .. look .. '\n'
    local lines = redis.pcall('ZRANGEBYLEX', keys.member_looks, first, after, 'LIMIT', 0, 2)
    for _, line in ipairs(lines) do
      if player_of(line) ~= player then return true end
    end
  end
  return false
end

function names.find_by_start(start, most)
  local from = '[' .. (start or '')
  -- No text holds the byte 255.
  local lines = redis.call('ZRANGEBYLEX', keys.names, from, from .. '\255', 'LIMIT', 0, most)
  for index, line in ipairs(lines) do lines[index] = player_of(line) end
  return lines
end

function names.scan(pattern, cursor)
  local page = redis.call('ZSCAN', keys.names, cursor,
    'MATCH', pattern, 'COUNT', policy.KEYS_A_PAGE)
  local players = {}
  for index = 1, #page[2], 2 do players[#players + 1] = player_of(page[2][index]) end
  return {cursor = page[1], players = players}
end

return names
