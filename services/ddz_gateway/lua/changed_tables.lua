-- A cheap look at quiet tables, which spares most of their sockets `catch_up`. A row is a table,
-- the seq that its sockets here have reached, and their number. Replies {1} where that is not all.
local gateway = options()

return for_each_row(function(id, seq, sockets)
  local stored = redis.call('HMGET', table_key(id), 'seq', 'routes')
  if stored[1] ~= seq then return {1} end
  local _, routed_here = stored[2]:gsub(gateway, '')
  if routed_here ~= tonumber(sockets) then return {1} end
end)
