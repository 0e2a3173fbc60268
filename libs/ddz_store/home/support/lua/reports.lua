local accounts = require 'home.accounts'
local actions = require 'home.support.actions'
local tries = require 'home.tries'

local reports = {}

local DAY_SECONDS = 86400

function reports.add(id, game, player, reporter, cause)
  local refused = accounts.refuse_change(reporter)
  if refused then return refused end
  if redis.call('EXISTS', keys.report(id)) == 1 then return {} end
  if redis.call('EXISTS', keys.player(player)) == 0 then return {refusal = 'not_found'} end
  if reports.count_open() >= policy.MOST_OPEN_REPORTS then return {refusal = 'server_full'} end
  local wait = tries.wait_for('reports:' .. reporter, policy.REPORTS_A_DAY)
  if wait > 0 then return {refusal = 'reported_enough', wait_seconds = wait} end
  tries.count('reports:' .. reporter, DAY_SECONDS)
  redis.call('HSET', keys.report(id), 'at', clock.wall, 'table', game, 'player', player,
    'reporter', reporter, 'cause', cause)
  redis.call('ZADD', keys.reports, clock.wall, id)
  redis.call('LPUSH', keys.reports_of(player), id)
  redis.call('LTRIM', keys.reports_of(player), 0, policy.REPORTS_KEPT_OF_A_PLAYER - 1)
  return {}
end

function reports.close(id, outcome, by, entry)
  if redis.call('EXISTS', keys.report(id)) == 0 then return {result = 'no_report'} end
  if redis.call('ZREM', keys.reports, id) == 0 then return {result = 'unchanged'} end
  redis.call('HSET', keys.report(id), 'outcome', outcome, 'closed_by', by)
  redis.call('PEXPIRE', keys.report(id), policy.CLOSED_REPORT_MS)
  return actions.done(entry)
end

function reports.count_open()
  return redis.call('ZCARD', keys.reports)
end

local function read(ids)
  local found = {}
  for _, id in ipairs(ids) do
    local report = fields.read(keys.report(id),
      'at', 'table', 'player', 'reporter', 'cause', 'outcome', 'closed_by')
    report.id = id
    if report.at then found[#found + 1] = report end
  end
  return found
end

function reports.list_open(most)
  return read(redis.call('ZRANGE', keys.reports, 0, most - 1))
end

function reports.list_about(player)
  return read(redis.call('LRANGE', keys.reports_of(player), 0, -1))
end

function reports.dismiss_suspect(suspect, for_ms, entry)
  if actions.is_repeat(entry) then return {result = 'repeated'} end
  redis.call('ZREMRANGEBYSCORE', keys.dismissed, '-inf', clock.wall)
  redis.call('ZADD', keys.dismissed, clock.wall + tonumber(for_ms), suspect)
  return actions.done(entry)
end

function reports.list_dismissed()
  return redis.call('ZRANGEBYSCORE', keys.dismissed, clock.wall, '+inf')
end

return reports
