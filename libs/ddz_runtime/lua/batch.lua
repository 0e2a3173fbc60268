-- The calling convention of `Script` in store.py.
-- ARGV is the number of options, the width of a row, the options, and then the rows.
local OPTION_COUNT, ROW_WIDTH = tonumber(ARGV[1]), tonumber(ARGV[2])

-- Redis's clock, in milliseconds, is the only one that deadlines are measured on.
local time = redis.call('TIME')
local NOW = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)

local function options()
  return unpack(ARGV, 3, 2 + OPTION_COUNT)
end

local function is_outage(message)
  return message:find('OOM ') or message:find('MISCONF') or message:find('READONLY')
    or message:find('NOREPLICAS')
end

-- One reply for each row: the list that `handle` returns, or the text of its error, so that a bad
-- row does not fail its batch. Lua does not roll back: `handle` checks before its first write.
local function for_each_row(handle)
  local replies = {}
  for first = 3 + OPTION_COUNT, #ARGV, ROW_WIDTH do
    local handled, reply = pcall(handle, unpack(ARGV, first, first + ROW_WIDTH - 1))
    if not handled then
      local message = type(reply) == 'table' and reply.err or tostring(reply)
      if is_outage(message) then error(reply) end
      reply = message
    end
    replies[#replies + 1] = reply or {}
  end
  return replies
end

-- Values by seat are stored as "a,b,c", with a bot's or an absent player's left empty.
local function by_seat(text)
  return {text:match('^([^,]*),([^,]*),([^,]*)$')}
end
