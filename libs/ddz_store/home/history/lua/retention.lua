-- A player's `history` lists every record of theirs that Redis has. It outlives a deleted account
-- until the name is out of each.
local guard = require 'snapshot.guard'

local retention = {}

local LISTS = {archived = keys.archived, unarchived = keys.games, practice = keys.practice}

local function drop(id)
  local players = redis.pcall('HGET', keys.game(id), 'players')
  for seat, player in ipairs(fields.by_seat(type(players) == 'string' and players or '')) do
    if player ~= '' then redis.pcall('ZREM', keys.history(player), id .. ' ' .. (seat - 1)) end
  end
  redis.call('DEL', keys.game(id))
end

-- Any unarchived game may push out practice, but practice pushes out no other game.
local function count(records)
  if records == 'archived' then return redis.call('ZCARD', keys.archived) end
  local all = redis.call('ZCARD', keys.games)
  return records == 'practice' and all or all - redis.call('ZCARD', keys.practice)
end

function retention.trim(records, keep_ms, keep_count, most)
  -- A backup copies what is deleted, so games would go on being dropped and no room be made.
  if redis.call('EXISTS', guard.lease) == 1 then return 0 end
  local list = LISTS[records]
  local surplus = math.max(
    keep_ms and redis.call('ZCOUNT', list, '-inf', clock.now - tonumber(keep_ms)) or 0,
    keep_count and count(records) - tonumber(keep_count) or 0)
  if surplus <= 0 then return 0 end
  local oldest, ids = redis.call('ZPOPMIN', list, math.min(surplus, tonumber(most))), {}
  if not oldest[1] then return 0 end
  for index = 1, #oldest, 2 do
    drop(oldest[index])
    ids[#ids + 1] = oldest[index]
  end
  for _, other in ipairs({keys.games, keys.practice, keys.unpublished}) do
    redis.pcall('ZREM', other, unpack(ids))
  end
  if records == 'archived' then
    redis.call('HSET', keys.archive, 'dropped_until', oldest[#oldest])
  end
  return #ids
end

function retention.find_names(player, most)
  local found = {}
  for _, gone in ipairs(player and {player} or redis.call('SRANDMEMBER', keys.still_named, most)) do
    local lines = redis.pcall('ZRANGE', keys.history(gone), 0, most - #found - 1)
    if not lines[1] then redis.call('SREM', keys.still_named, gone) end
    for _, line in ipairs(lines) do
      local id, seat = line:match('^(%S+) (%d)$')
      local record = redis.pcall('HGET', keys.game(id), 'record')
      found[#found + 1] =
        {player = gone, table = id, seat = seat, record = type(record) == 'string' and record}
    end
    if #found == tonumber(most) then break end
  end
  return found
end

function retention.rewrite(player, id, seat, old_record, new_record)
  if old_record then
    if redis.call('HGET', keys.game(id), 'record') ~= old_record then return end
    redis.call('HSET', keys.game(id), 'record', new_record)
  end
  redis.call('ZREM', keys.history(player), id .. ' ' .. seat)
end

return retention
