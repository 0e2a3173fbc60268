local people = {}

function people.describe(player)
  local stored = fields.read(keys.player(player or ''), 'name', 'avatar', 'banned', 'username')
  return stored.name and {
    name = stored.name, avatar = stored.avatar or 0, is_banned = stored.banned,
    is_guest = not stored.username,
  }
end

function people.count_sign_ups(first_day, last_day)
  local counts = {}
  for day = tonumber(first_day), tonumber(last_day) do
    counts[#counts + 1] = redis.call('HGET', keys.sign_ups, string.format('%d', day)) or 0
  end
  return counts
end

return people
