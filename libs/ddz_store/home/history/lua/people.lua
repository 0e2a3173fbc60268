local people = {}

function people.describe(player)
  local stored = fields.read(keys.player(player or ''), 'name', 'avatar', 'banned')
  stored.avatar, stored.is_banned = stored.avatar or 0, stored.banned
  return stored.name and stored
end

function people.count_sign_ups(first_day, last_day)
  local counts = {}
  for day = tonumber(first_day), tonumber(last_day) do
    counts[#counts + 1] = redis.call('HGET', keys.sign_ups, string.format('%d', day)) or 0
  end
  return counts
end

return people
