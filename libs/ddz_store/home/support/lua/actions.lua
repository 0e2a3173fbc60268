-- The log of what staff have done. An `entry` is the id of a request, which may be empty, then a
-- space and the JSON that is logged.

local actions = {}

function actions.is_repeat(entry)
  local request = entry:match('^%x+')
  return request and redis.call('EXISTS', keys.done(request)) == 1
end

function actions.log(entry)
  if actions.is_repeat(entry) then return end
  local request, json = entry:match('^(%x*) (.*)$')
  if request ~= '' then redis.call('SET', keys.done(request), '', 'PX', policy.REPEATS_MS) end
  redis.call('LPUSH', keys.admin_log, string.format('%d %s', clock.wall, json))
  redis.call('LTRIM', keys.admin_log, 0, policy.ADMIN_ACTIONS_KEPT - 1)
end

-- Returns an `ActionResult`. The action is done, and must not be reported as failed.
function actions.done(entry, amounts)
  pcall(actions.log, entry)
  return {result = 'done', amounts = amounts}
end

function actions.read(skip, count)
  local logged, first = {}, tonumber(skip)
  for index, line in ipairs(redis.call('LRANGE', keys.admin_log, first, first + count - 1)) do
    local at, entry = line:match('^(%d+) (.*)$')
    logged[index] = {at = at, entry = entry}
  end
  return logged
end

return actions
