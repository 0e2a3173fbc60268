local pulses = {}

function pulses.add(pulse)
  redis.call('ZREMRANGEBYSCORE', keys.processes, '-inf', clock.now - policy.PULSE_MS)
  redis.call('ZADD', keys.processes, clock.now, pulse)
end

function pulses.list_recent()
  return redis.call('ZRANGEBYSCORE', keys.processes, clock.now - policy.PULSE_MS, '+inf')
end

function pulses.note_backup()
  redis.call('SET', keys.last_backup, string.format('%d', clock.wall))
end

function pulses.find_last_backup()
  return redis.call('GET', keys.last_backup)
end

return pulses
