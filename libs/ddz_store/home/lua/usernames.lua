-- Finds user names by how they look. `looks` is what `looks_of` gives, with spaces between.
-- Most names look like themselves, so only the others are listed under their looks.

local usernames = {}

local function exists(username) return redis.call('EXISTS', keys.username(username)) == 1 end

-- The name itself, if it is stored; or else every stored name that looks like it.
function usernames.like(username, looks)
  if exists(username) then return {username} end
  local found, seen = {}, {}
  for look in (looks or ''):gmatch('[^ ]+') do
    local names = redis.call('SMEMBERS', keys.lookalikes(look))
    names[#names + 1] = look
    for _, name in ipairs(names) do
      if not seen[name] and exists(name) then found[#found + 1], seen[name] = name, true end
    end
  end
  return found
end

function usernames.list_looks(username, looks)
  if looks == username then return end
  redis.call('HSET', keys.username(username), 'looks', looks)
  for look in looks:gmatch('[^ ]+') do redis.call('SADD', keys.lookalikes(look), username) end
end

function usernames.delete(username)
  for look in (redis.call('HGET', keys.username(username), 'looks') or ''):gmatch('[^ ]+') do
    redis.call('SREM', keys.lookalikes(look), username)
  end
  redis.call('DEL', keys.username(username))
end

return usernames
