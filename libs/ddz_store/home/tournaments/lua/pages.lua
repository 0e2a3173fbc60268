local pages = {}

function pages.scan(id, part, cursor)
  local page = redis.call('HSCAN', keys[part](id), cursor, 'COUNT', policy.KEYS_A_PAGE)
  return {cursor = page[1], items = page[2]}
end

function pages.range(id, part, first, most)
  return redis.call('LRANGE', keys[part](id), first, tonumber(first) + tonumber(most) - 1)
end

return pages
