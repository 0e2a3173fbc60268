-- A page of a player's games, newest first. Replies {{table, seat, record or nil}, ...}.
local player, before, limit = options()
local from = before == '' and '+' or '(' .. before
local page = {}
for _, entry in ipairs(redis.call('ZREVRANGEBYLEX', history_key(player), from, '-', 'LIMIT', 0, limit)) do
  local id, seat = entry:match('^(%S+) (%d)$')
  page[#page + 1] = {id, tonumber(seat), redis.call('HGET', game_key(id), 'record')}
end
return page
