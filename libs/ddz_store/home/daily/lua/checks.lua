-- The daily challenge's part of the audit.
local deals = require 'home.daily.deals'
local simulated = require 'home.simulated'
local standings = require 'home.daily.standings'

local checks = {}

-- A day's keys expire one by one, within little more than a day.
local EXPIRING_MS = 2 * 86400000

-- `name` is the end of the key that lists a player's deals of one day.
function checks.check_players_day(name, complain)
  local day, player = name:match('^(%d+):(.+)$')
  local ms_left = redis.call('PTTL', keys.daily(day, player))
  if ms_left >= 0 and ms_left < EXPIRING_MS then return end
  local begun, merit = standings.read_deals(day, player), false
  if #begun > policy.DAILY_DEALS then
    complain('player %s has begun %d daily deals on day %s', player, #begun, day)
  end
  for _, deal in ipairs(begun) do
    if deal.points then
      merit = (merit or 0) + standings.merit_of(deal.points, deal.margin)
    elseif not (deals.find_unscored(deal.table)
        and redis.call('ZSCORE', keys.daily_unscored, deal.table)) then
      complain('the daily deal at table %s will never be scored', deal.table)
    end
  end
  local listed = redis.call('ZSCORE', keys.daily_list(day), player)
  if (listed and tonumber(listed)) ~= merit and not simulated.is(player) then
    complain('the daily list of day %s does not agree with the deals of player %s', day, player)
  end
end

return checks
