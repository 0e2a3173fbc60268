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

local function player_key(player) return NAMESPACE .. ':player:' .. player end
local function token_key(digest) return NAMESPACE .. ':token:' .. digest end
local function requests_key(player) return NAMESPACE .. ':requests:' .. player end
local function signups_key(address) return NAMESPACE .. ':signups:' .. address end
local function sockets_key(gateway) return NAMESPACE .. ':sockets:' .. gateway end
local function queue_key(room) return NAMESPACE .. ':queue:' .. room end
local function table_key(id) return NAMESPACE .. ':table:' .. id end
local function events_key(id) return NAMESPACE .. ':events:' .. id end
local function game_key(id) return NAMESPACE .. ':game:' .. id end
