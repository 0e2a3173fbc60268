-- Every key that ddz stores, at home or in a shard. docs/storage.md says what each one holds.
local PREFIX = KEYS[1]

local keys = {
  prefix = PREFIX,
  format = PREFIX .. 'format',
  health = PREFIX .. 'health',
  chips = PREFIX .. 'chips',
  recent_balances = PREFIX .. 'recent-balances',
  due = PREFIX .. 'due',
  gateways = PREFIX .. 'gateways',
  ready_parties = PREFIX .. 'ready-parties',
  seatings = PREFIX .. 'seatings',
  listed = PREFIX .. 'listed',
  shards = PREFIX .. 'shards',
  table_count = PREFIX .. 'table-count',
  games = PREFIX .. 'games',
  practice = PREFIX .. 'practice',
  unpublished = PREFIX .. 'unpublished',
  archive = PREFIX .. 'archive',
  archived = PREFIX .. 'archived',
  deleted = PREFIX .. 'deleted',
  still_named = PREFIX .. 'still-named',
  new_guests = PREFIX .. 'new-guests',
  refunds = PREFIX .. 'refunds',
  corrections = PREFIX .. 'corrections',
  sign_ups = PREFIX .. 'sign-ups',
  admin_log = PREFIX .. 'admin-log',
  announcement = PREFIX .. 'announcement',
  drain = PREFIX .. 'drain',
  names = PREFIX .. 'names',
  member_looks = PREFIX .. 'member-looks',
  bans = PREFIX .. 'bans',
  staff = PREFIX .. 'staff',
  invitations = PREFIX .. 'invitations',
  reports = PREFIX .. 'reports',
  dismissed = PREFIX .. 'dismissed',
  daily_unscored = PREFIX .. 'daily-unscored',
  due_tournaments = PREFIX .. 'due-tournaments',
  listed_tournaments = PREFIX .. 'listed-tournaments',
  ended_tournaments = PREFIX .. 'ended-tournaments',
  -- Like the fences, these two describe the servers, and are in no backup.
  processes = PREFIX .. 'fence:processes',
  last_backup = PREFIX .. 'fence:last-backup',
}

function keys.player(player) return PREFIX .. 'player:' .. player end
function keys.token(digest) return PREFIX .. 'token:' .. digest end
function keys.requests(player) return PREFIX .. 'requests:' .. player end
function keys.username(username) return PREFIX .. 'username:' .. username end
function keys.lookalikes(look) return PREFIX .. 'lookalikes:' .. look end
function keys.history(player) return PREFIX .. 'history:' .. player end
function keys.movements(player) return PREFIX .. 'movements:' .. player end
function keys.tries(what) return PREFIX .. 'tries:' .. what end
function keys.party(id) return PREFIX .. 'party:' .. id end
function keys.code(code) return PREFIX .. 'code:' .. code end
function keys.sockets(gateway) return PREFIX .. 'sockets:' .. gateway end
function keys.voided(gateway) return PREFIX .. 'voided:' .. gateway end
function keys.seating(id) return PREFIX .. 'seating:' .. id end
function keys.queue(lane) return PREFIX .. 'queue:' .. lane end
function keys.playing(room) return PREFIX .. 'playing:' .. room end
function keys.table(id) return PREFIX .. 'table:' .. id end
function keys.staff_member(username) return PREFIX .. 'staff:' .. username end
function keys.staff_session(digest) return PREFIX .. 'staff-session:' .. digest end
function keys.done(request) return PREFIX .. 'done:' .. request end
function keys.invitation(id) return PREFIX .. 'invitation:' .. id end
function keys.report(id) return PREFIX .. 'report:' .. id end
function keys.reports_of(player) return PREFIX .. 'reports-of:' .. player end
function keys.daily(day, player) return PREFIX .. 'daily:' .. day .. ':' .. player end
function keys.daily_list(day) return PREFIX .. 'daily-list:' .. day end
function keys.par(id) return PREFIX .. 'par:' .. id end
function keys.notes(player) return PREFIX .. 'notes:' .. player end
function keys.game(id) return PREFIX .. 'game:' .. id end
function keys.tournament(id) return PREFIX .. 'tournament:' .. id end
function keys.entrants(id) return PREFIX .. 'entrants:' .. id end
function keys.pairings(id) return PREFIX .. 'pairings:' .. id end
function keys.waiting_deals(id) return PREFIX .. 'waiting-deals:' .. id end
function keys.live_deals(id) return PREFIX .. 'live-deals:' .. id end
function keys.results(id) return PREFIX .. 'results:' .. id end
function keys.withheld(id) return PREFIX .. 'withheld:' .. id end

return keys
