local guard = require 'snapshot.guard'

local reading = {}

function reading.begin(snapshot, lease_ms)
  if redis.call('EXISTS', guard.lease) == 1 then return false end
  -- A full Redis lets a script write on once it has deleted something.
  redis.call('DEL', guard.lease)
  redis.call('SET', guard.lease, snapshot, 'PX', lease_ms)
  return true
end

function reading.renew(snapshot, lease_ms)
  return redis.call('GET', guard.lease) == snapshot
    and redis.call('PEXPIRE', guard.lease, lease_ms) == 1
end

function reading.set_aside(name)
  if guard.set_aside then guard.set_aside(name) end
end

function reading.stop_copying(snapshot)
  return redis.call('GET', guard.lease) == snapshot and redis.call('DEL', guard.lease) == 1
end

return reading
