-- Every key that ddz stores. docs/architecture.md says what each one holds.
local FORMAT = NAMESPACE .. ':format'
local HEALTH = NAMESPACE .. ':health'
local CHIPS = NAMESPACE .. ':chips'
local RECENT_BALANCES = NAMESPACE .. ':recent-balances'
local DUE = NAMESPACE .. ':due'
local GATEWAYS = NAMESPACE .. ':gateways'
local PLAYING = NAMESPACE .. ':playing'
local TABLE_COUNT = NAMESPACE .. ':table-count'
local GAMES = NAMESPACE .. ':games'
local UNPUBLISHED = NAMESPACE .. ':unpublished'
local ADMIN_LOG = NAMESPACE .. ':admin-log'

local function player_key(player) return NAMESPACE .. ':player:' .. player end
local function token_key(digest) return NAMESPACE .. ':token:' .. digest end
local function requests_key(player) return NAMESPACE .. ':requests:' .. player end
local function username_key(username) return NAMESPACE .. ':username:' .. username end
local function history_key(player) return NAMESPACE .. ':history:' .. player end
local function movements_key(player) return NAMESPACE .. ':movements:' .. player end
local function tries_key(what) return NAMESPACE .. ':tries:' .. what end
local function party_key(code) return NAMESPACE .. ':party:' .. code end
local function sockets_key(gateway) return NAMESPACE .. ':sockets:' .. gateway end
local function queue_key(room) return NAMESPACE .. ':queue:' .. room end
local function table_key(id) return NAMESPACE .. ':table:' .. id end
local function game_key(id) return NAMESPACE .. ':game:' .. id end

-- A load test's players have ids that begin so. They wait in queues of their own, and what is
-- stored of them expires.
local SIMULATED_SECONDS = 3600

local function is_simulated(player) return player:sub(1, 3) == 'sim' end

-- The name under which a player waits and is counted in a room.
local function lane(room, player) return is_simulated(player) and room .. '~sim' or room end

local function prolong_simulated(player)
  if not is_simulated(player) then return end
  local digest = redis.call('HGET', player_key(player), 'tokens')
  redis.call('EXPIRE', player_key(player), SIMULATED_SECONDS)
  if digest then redis.call('EXPIRE', token_key(digest), SIMULATED_SECONDS) end
end
