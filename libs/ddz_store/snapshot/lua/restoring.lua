local guard = require 'snapshot.guard'

local restoring = {}

function restoring.mark(format)
  -- This ends any backup under way. A full Redis lets a script write on once it has deleted.
  redis.call('DEL', guard.lease, keys.format)
  if format then redis.call('SET', keys.format, format) end
end

return restoring
