local health = {}

function health.tick()
  -- Nobody knows how long the clock stood still, so that counts as an outage.
  if clock.stands_still then redis.call('HDEL', keys.health, 'fresh_at') end
  redis.call('HSET', keys.health, 'clock_offset', clock.now - clock.wall, 'clock_latest', clock.now)
  return {now = clock.now, clock_offset_ms = clock.now - clock.wall}
end

function health.note_rollback()
  redis.call('HSET', keys.health, 'rollback', clock.now)
end

-- 0 if Redis has never been found to have lost writes.
function health.rolled_back_at()
  return tonumber(redis.call('HGET', keys.health, 'rollback')) or 0
end

return health
