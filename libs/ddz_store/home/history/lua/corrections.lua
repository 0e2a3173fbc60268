local corrections = {}

function corrections.add(action, subject)
  redis.call('RPUSH', keys.corrections, string.format('%d %s %s', clock.now, action, subject))
end

-- Those after the first `applied`, oldest first.
function corrections.read(applied, most)
  local found = {}
  for index, line in ipairs(redis.call('LRANGE', keys.corrections, applied, applied + most - 1)) do
    local at, action, subject = line:match('^(%d+) (%S+) (%S+)$')
    found[index] = {at = at, action = action, subject = subject}
  end
  return found
end

function corrections.were_refunded(id)
  return redis.call('SISMEMBER', keys.refunds, id) == 1
end

return corrections
