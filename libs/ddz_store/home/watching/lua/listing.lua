local seatings = require 'home.seatings'

local listing = {}

function listing.list_newest(most)
  local games = {}
  -- All have one score, so they sort by id. Twice as many, since the newest may not be dealt yet.
  for _, id in ipairs(redis.call('ZREVRANGE', keys.listed, 0, 2 * most - 1)) do
    local seating = seatings.read(id)
    if seating and seating.copied then games[#games + 1] = {table = id, seating = seating} end
    if #games == tonumber(most) then break end
  end
  return games
end

return listing
