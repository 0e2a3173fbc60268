local audiences = require 'shard.audiences'
local events = require 'shard.events'

local readings = {}

function readings.read(id, after_seq, with_state, gateway, present, asking, most)
  local key = keys.table(id)
  local seq, audience = unpack(redis.call('HMGET', key, 'seq', 'audience'))
  seq = tonumber(seq)
  if not seq then return end
  local reading = with_state
    and fields.read(key, 'state', 'room', 'players', 'settled', 'schema', 'commitments') or {}
  reading.now, reading.seq = clock.now, seq
  reading.players = reading.players and fields.by_seat(reading.players)
  reading.commitments = reading.commitments and fields.by_seat(reading.commitments)
  after_seq = tonumber(after_seq) or seq
  reading.events = events.since(id, reading.settled and 0 or after_seq, seq)
  if gateway then
    reading.admitted, reading.watchers =
      audiences.renew(key, audience, gateway, present, asking, most)
  else
    reading.admitted, reading.watchers = 0, audience and audiences.parse(audience).size or 0
  end
  return reading
end

return readings
