"""The numbers that the Lua goes by. It reads them as `policy.NAME`."""

STORED_FORMAT = 3
# Tables, seatings, friends' tables and records carry the number of the release that wrote them;
# none means 0. A process leaves alone whatever has a higher one. Raise it when one of them gains a
# field or a mode.
SCHEMA = 1

# No fresh heartbeat for this long is an outage.
OUTAGE_MS = 2_000
# A heartbeat that took longer than this to get through its queue does not end an outage.
FRESH_HEARTBEAT_MS = 1_000
# The table workers keep up while their newest heartbeat is younger: one interval and half a second.
KEEPING_UP_MS = 750
GATEWAY_LEASE_MS = 5_000
# The players of a silent gateway need time to notice, and a load balancer may send them back to it
# a few times. So their clocks wait this long after its lease ends, and only then do graces begin.
FIND_ANOTHER_GATEWAY_MS = 15_000
# A gateway that has not reached both servers for this long is ailing: its players' clocks wait.
AILING_MS = 1_000
# After this long it sends its players elsewhere, if another gateway has served all that time.
CUT_OFF_MS = 2_000
# How long a gateway is told of a voided socket. By then it has checked that socket anyway.
VOIDED_MS = 60_000

# Whoever opens a table wakes it at once. The timer does so after this long, in case they cannot.
FIRST_WAKE_MS = 500
# A timer that claims a due table, or a game to publish, has this long before another takes over.
WAKE_CLAIM_MS = 1_000
PUBLISH_CLAIM_MS = 10_000
# A finished table stays for as long as its request ids are promised.
FINISHED_TABLE_MS = 600_000
EVENTS_KEPT = 5
SEATING_RECHECK_MS = 300_000
# A gateway's watchers count at a table for this long after it last said how many it has.
AUDIENCE_LEASE_MS = 5_000
# A seat may say this many phrases at once, and then one in each period.
PHRASES_AT_ONCE = 3
PHRASE_PERIOD_MS = 4_000

REQUEST_IDS_KEPT = 16
REQUEST_IDS_KEPT_SECONDS = 600
DEVICES_AN_ACCOUNT = 10
# How many of the addresses that an account last signed in from count as its owner's.
KNOWN_ADDRESSES = 8
RESET_CODE_MS = 86_400_000
HELLOS_IN_A_PERIOD = 30
HELLO_PERIOD_SECONDS = 10
TOP_UP_INTERVAL_MS = 86_400_000
MOVEMENTS_KEPT = 20
PARTY_SECONDS = 3_600
WRONG_CODES_A_MINUTE = 5
ADMIN_ACTIONS_KEPT = 10_000
# For this long, a request that the console repeats does nothing.
REPEATS_MS = 86_400_000
STAFF_SESSION_MS = 43_200_000
MOST_STAFF = 200
MOST_INVITATIONS = 500
NOTES_KEPT = 100
REPORTS_A_DAY = 5
MOST_OPEN_REPORTS = 5_000
REPORTS_KEPT_OF_A_PLAYER = 50
CLOSED_REPORT_MS = 180 * 86_400_000
# A process says how it is every 5 s, and counts as gone after this long.
PULSE_MS = 15_000
# When a player was last seen is noted no more exactly than this.
SEEN_AGAIN_MS = 60_000

# The daily challenge's games are in this room. No operator's room can have such an id.
DAILY_ROOM = "@daily"
DAILY_DEALS = 6
# So many days before today can be read. They are stored for longer, so that none is read in part.
DAILY_DAYS_SHOWN = 7
DAILY_DAYS_KEPT = 10
# Par is asked for again after this long.
PAR_CLAIM_MS = 3_000

MOST_ENTRANTS = 3_000
# How many unfinished tournaments one player may organise, and be in; and the server may have.
TOURNAMENTS_ORGANISED = 3
TOURNAMENTS_ENTERED = 20
MOST_TOURNAMENTS = 2_000
MOST_LISTED_TOURNAMENTS = 50
# Of those that wait for an archive and had no game; and of them all, while Redis is nearly full.
ENDED_TOURNAMENTS_KEPT = 1_000

# Another database takes over once the last one's archive has been quiet for this long.
ARCHIVE_HANDOVER_MS = 10_000

# The ids of a load test's players begin so. What is stored of them, and of their games, expires.
SIMULATED_PREFIX = "sim"
SIMULATED_SECONDS = 3_600
SIMULATED_RECORD_MS = 60_000

# An audit may take this long and still add up exactly.
RECENT_BALANCES_MS = 600_000
OVERDUE_MS = 30_000
KEYS_A_PAGE = 500
