-- Returns the format of the stored data, marking an empty store with ours.
local ours = options()
local stored = redis.call('GET', FORMAT)
if not stored then redis.call('SET', FORMAT, ours) end
return stored or ours
