local preflight = {}

function preflight.stored_format(if_empty)
  local stored = redis.call('GET', keys.format)
  if not stored then redis.call('SET', keys.format, if_empty) end
  return stored or if_empty
end

return preflight
