-- A deal at one table waits, is live, and then has a result. Each move is one step, made once.
-- Its `slot` is JSON that only Python reads.
local membership = require 'home.tournaments.membership'

local deals = {}

-- Both take a `GivenDeal` of lobby.py.
function deals.is_waiting(deal)
  return redis.call('ZSCORE', keys.waiting_deals(deal.tournament), deal.slot)
end

function deals.begin(table_id, deal)
  local id = deal.tournament
  redis.call('HSET', keys.seating(table_id), 'tournament', id, 'key', deal.key)
  if deal.is_withheld then redis.call('HSET', keys.seating(table_id), 'withheld', 1) end
  redis.call('ZREM', keys.waiting_deals(id), deal.slot)
  redis.call('HSET', keys.live_deals(id), table_id, deal.slot)
  membership.note_change(id)
end

-- A `Result` of ddz_tournament_state. The `summary` is its last fields, as JSON.
function deals.add_result(id, slot, table_id, players, scores, summary)
  redis.call('RPUSH', keys.results(id), string.format('[%s,"%s",%.0f,["%s"],[%s],%s]',
    slot, table_id, clock.now, table.concat(players or {'', '', ''}, '","'),
    table.concat(scores or {0, 0, 0}, ','), summary or '"aborted"'))
  membership.note_change(id)
end

function deals.finish(id, table_id, players, scores, summary)
  local slot = redis.call('HGET', keys.live_deals(id), table_id)
  if not slot then return end
  deals.add_result(id, slot, table_id, players, scores, summary)
  redis.call('HDEL', keys.live_deals(id), table_id)
end

-- No reader of records looks here, and no backup has it.
function deals.withhold(id, table_id, game)
  redis.call('HSET', keys.withheld(id), table_id,
    table.concat({game.kind, table.concat(game.players, ','), game.record}, '\n'))
end

return deals
