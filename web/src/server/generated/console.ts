// Written by `make page-types` from the server's description. Do not edit.

export interface Routes {
  "POST /api/sessions": {
    reply: NewSession;
    body: Credentials;
  };
  "POST /api/first-admin": {
    reply: NewSession;
    body: FirstAdmin;
  };
  "GET /api/sessions/current": {
    reply: Session;
  };
  "DELETE /api/sessions/current": {
    reply: Nothing;
  };
  "POST /api/me/password": {
    reply: Nothing;
    body: PasswordChange;
  };
  "GET /api/me/second-step": {
    reply: SecondStepOffer;
  };
  "POST /api/me/second-step": {
    reply: Nothing;
    body: SecondStep;
  };
  "POST /api/me/second-step/remove": {
    reply: Nothing;
    body: Confirmation;
  };
  "GET /api/overview": {
    reply: Overview;
  };
  "GET /api/days": {
    reply: Days;
  };
  "GET /api/players": {
    reply: Players;
  };
  "GET /api/players/{id}": {
    reply: Player;
  };
  "GET /api/players/{id}/rating": {
    reply: Rating;
  };
  "GET /api/players/{id}/games": {
    reply: Games;
  };
  "POST /api/players/{id}/ban": {
    reply: Changed;
    body: Ban;
  };
  "POST /api/players/{id}/unban": {
    reply: Changed;
    body: Reasoned;
  };
  "POST /api/players/{id}/rename": {
    reply: Changed;
    body: Rename;
  };
  "POST /api/players/{id}/free-name": {
    reply: Changed;
    body: Reasoned;
  };
  "POST /api/players/{id}/notes": {
    reply: Changed;
    body: Reasoned;
  };
  "POST /api/players/{id}/adjust": {
    reply: Adjusted;
    body: Adjustment;
  };
  "POST /api/players/{id}/reset-password": {
    reply: ResetCode;
    body: PasswordReset;
  };
  "POST /api/players/{id}/clear-rating": {
    reply: Nothing;
    body: Reasoned;
  };
  "GET /api/tables": {
    reply: Tables;
  };
  "GET /api/tables/{id}": {
    reply: Table;
  };
  "POST /api/tables/{id}/abort": {
    reply: Ending;
    body: Reasoned;
  };
  "POST /api/tables/{id}/refund": {
    reply: Changed;
    body: Reasoned;
  };
  "GET /api/tournaments": {
    reply: Tournaments;
  };
  "POST /api/tournaments": {
    reply: {
      id: string;
      name: string;
      organiser: Person | null;
      listed: boolean;
      repeats: ("daily" | "weekly") | null;
      next: string | null;
      room: string;
      mode: "classic" | "rob" | "wild";
      bids: number[];
      cap: number | null;
      open_hand: boolean;
      rounds: number;
      deals: number;
      scoring: "chips" | "duplicate";
      size: number;
      break_seconds: number;
      state: "cancelled" | "finished" | "open" | "running";
      ending: ("called_off" | "lapsed" | "played" | "restored" | "too_few" | "unplayed") | null;
      created_at: number;
      starts_at: number | null;
      started_at: number | null;
      ended_at: number | null;
      round: number;
      next_round_at: number | null;
      next_deal_at: number | null;
      entrants: number;
      joinable: boolean;
      now: number;
      deal: number;
      tables: number;
      tables_playing: number;
      poll_ms: number;
      commitment: string;
      standings: Standing[];
      you: Standing | null;
      game_count: number;
      games: Game[];
    };
    body: NewTournament;
  };
  "GET /api/tournaments/{id}": {
    reply: {
      id: string;
      name: string;
      organiser: Person | null;
      listed: boolean;
      repeats: ("daily" | "weekly") | null;
      next: string | null;
      room: string;
      mode: "classic" | "rob" | "wild";
      bids: number[];
      cap: number | null;
      open_hand: boolean;
      rounds: number;
      deals: number;
      scoring: "chips" | "duplicate";
      size: number;
      break_seconds: number;
      state: "cancelled" | "finished" | "open" | "running";
      ending: ("called_off" | "lapsed" | "played" | "restored" | "too_few" | "unplayed") | null;
      created_at: number;
      starts_at: number | null;
      started_at: number | null;
      ended_at: number | null;
      round: number;
      next_round_at: number | null;
      next_deal_at: number | null;
      entrants: number;
      joinable: boolean;
      now: number;
      deal: number;
      tables: number;
      tables_playing: number;
      poll_ms: number;
      commitment: string;
      standings: Standing[];
      you: Standing | null;
      game_count: number;
      games: Game[];
    };
  };
  "POST /api/tournaments/{id}/start": {
    reply: {
      id: string;
      name: string;
      organiser: Person | null;
      listed: boolean;
      repeats: ("daily" | "weekly") | null;
      next: string | null;
      room: string;
      mode: "classic" | "rob" | "wild";
      bids: number[];
      cap: number | null;
      open_hand: boolean;
      rounds: number;
      deals: number;
      scoring: "chips" | "duplicate";
      size: number;
      break_seconds: number;
      state: "cancelled" | "finished" | "open" | "running";
      ending: ("called_off" | "lapsed" | "played" | "restored" | "too_few" | "unplayed") | null;
      created_at: number;
      starts_at: number | null;
      started_at: number | null;
      ended_at: number | null;
      round: number;
      next_round_at: number | null;
      next_deal_at: number | null;
      entrants: number;
      joinable: boolean;
      now: number;
      deal: number;
      tables: number;
      tables_playing: number;
      poll_ms: number;
      commitment: string;
      standings: Standing[];
      you: Standing | null;
      game_count: number;
      games: Game[];
    };
    body: Reasoned;
  };
  "POST /api/tournaments/{id}/cancel": {
    reply: {
      id: string;
      name: string;
      organiser: Person | null;
      listed: boolean;
      repeats: ("daily" | "weekly") | null;
      next: string | null;
      room: string;
      mode: "classic" | "rob" | "wild";
      bids: number[];
      cap: number | null;
      open_hand: boolean;
      rounds: number;
      deals: number;
      scoring: "chips" | "duplicate";
      size: number;
      break_seconds: number;
      state: "cancelled" | "finished" | "open" | "running";
      ending: ("called_off" | "lapsed" | "played" | "restored" | "too_few" | "unplayed") | null;
      created_at: number;
      starts_at: number | null;
      started_at: number | null;
      ended_at: number | null;
      round: number;
      next_round_at: number | null;
      next_deal_at: number | null;
      entrants: number;
      joinable: boolean;
      now: number;
      deal: number;
      tables: number;
      tables_playing: number;
      poll_ms: number;
      commitment: string;
      standings: Standing[];
      you: Standing | null;
      game_count: number;
      games: Game[];
    };
    body: Reasoned;
  };
  "POST /api/tournaments/{id}/remove": {
    reply: {
      id: string;
      name: string;
      organiser: Person | null;
      listed: boolean;
      repeats: ("daily" | "weekly") | null;
      next: string | null;
      room: string;
      mode: "classic" | "rob" | "wild";
      bids: number[];
      cap: number | null;
      open_hand: boolean;
      rounds: number;
      deals: number;
      scoring: "chips" | "duplicate";
      size: number;
      break_seconds: number;
      state: "cancelled" | "finished" | "open" | "running";
      ending: ("called_off" | "lapsed" | "played" | "restored" | "too_few" | "unplayed") | null;
      created_at: number;
      starts_at: number | null;
      started_at: number | null;
      ended_at: number | null;
      round: number;
      next_round_at: number | null;
      next_deal_at: number | null;
      entrants: number;
      joinable: boolean;
      now: number;
      deal: number;
      tables: number;
      tables_playing: number;
      poll_ms: number;
      commitment: string;
      standings: Standing[];
      you: Standing | null;
      game_count: number;
      games: Game[];
    };
    body: Removal;
  };
  "GET /api/daily": {
    reply: DailyList;
  };
  "GET /api/players/{id}/daily": {
    reply: PlayersDaily;
  };
  "GET /api/reports": {
    reply: Reports;
  };
  "POST /api/reports/{id}/close": {
    reply: Changed;
    body: Closing;
  };
  "GET /api/suspects": {
    reply: Suspects;
  };
  "POST /api/suspects/{id}/dismiss": {
    reply: Changed;
    body: Reasoned;
  };
  "GET /api/notice": {
    reply: Notice;
  };
  "POST /api/announcement": {
    reply: Changed;
    body: Announcement;
  };
  "POST /api/drain": {
    reply: Changed;
    body: Drain;
  };
  "POST /api/resume": {
    reply: Changed;
    body: Reasoned;
  };
  "GET /api/invitations": {
    reply: Invitations;
  };
  "POST /api/invitations": {
    reply: InvitationCode;
    body: NewInvitation;
  };
  "POST /api/invitations/{id}/withdraw": {
    reply: Nothing;
    body: Reasoned;
  };
  "GET /api/staff": {
    reply: Staff;
  };
  "POST /api/staff": {
    reply: StaffPassword;
    body: NewStaff;
  };
  "POST /api/staff/{id}/role": {
    reply: Changed;
    body: RoleChange;
  };
  "POST /api/staff/{id}/remove": {
    reply: Changed;
    body: Reasoned;
  };
  "POST /api/staff/{id}/reset": {
    reply: StaffPassword;
    body: Reasoned;
  };
  "GET /api/dead-letters": {
    reply: Letters;
  };
  "POST /api/dead-letters/retry": {
    reply: Letters;
    body: Reasoned;
  };
  "POST /api/dead-letters/drop": {
    reply: Letters;
    body: Reasoned;
  };
  "GET /api/log": {
    reply: Log;
  };
}
export interface NewSession {
  token: string;
}
/**
 * `code` is for an account with a second step.
 */
export interface Credentials {
  username: string;
  password: string;
  code?: string;
}
/**
 * `key` is in the link that `ddz up` prints.
 */
export interface FirstAdmin {
  key?: string;
  username?: string;
  password?: string;
}
/**
 * Who is signed in, and what every screen needs to know.
 */
export interface Session {
  name: string;
  role: "viewer" | "moderator" | "admin";
  second_step: boolean;
  signup: "open" | "invite";
  public_url: string | null;
  game_port: number;
  time_zone: string;
  rooms: NamedRoom[];
  open_reports: number;
}
export interface NamedRoom {
  id: string;
  name: RoomName | null;
}
/**
 * In each of the page's languages.
 */
export interface RoomName {
  en: string;
  zh: string;
}
export interface Nothing {}
export interface PasswordChange {
  password: string;
  new_password: string;
}
/**
 * A new secret, and its QR code as a `data:` address. Nothing is stored yet.
 */
export interface SecondStepOffer {
  secret: string;
  picture: string;
}
export interface SecondStep {
  password: string;
  secret: string;
  code: string;
}
export interface Confirmation {
  password: string;
}
/**
 * `players` are some of those who are on line.
 */
export interface Overview {
  online: number;
  players: PlayerLine[];
  tables: number;
  rooms: RoomCounts[];
  health: Health;
}
export interface PlayerLine {
  id: string;
  name: string;
  username: string | null;
  avatar: number;
  balance: number;
  games: number;
  banned: boolean;
  online: boolean;
  seen_at: number | null;
}
export interface RoomCounts {
  room: string;
  waiting: number;
  playing: number;
}
export interface Health {
  problems: Problem[];
  services: ServiceState[];
  broker: "up" | "away" | "unused" | "unknown";
  database: "up" | "away" | "unused" | "unknown";
  redis_bytes: number;
  redis_fullness: number;
  move_latency: MoveLatency | null;
  unarchived: number | null;
  dead_letters: number;
  last_backup_at: number | null;
}
export interface Problem {
  code:
    | "service_gone"
    | "service_unready"
    | "broker_away"
    | "database_away"
    | "redis_nearly_full"
    | "outage"
    | "slow_moves"
    | "backlog"
    | "dead_letters"
    | "draining"
    | "no_backup"
    | "nothing_is_saved";
  service?: string | null;
}
export interface ServiceState {
  name: string;
  processes: Process[];
}
export interface Process {
  process: string;
  release: string;
  ready: boolean;
}
/**
 * Of the last minute: half of the moves, and all but one in 100, took at most this long.
 */
export interface MoveLatency {
  median_ms: number;
  p99_ms: number;
}
/**
 * Newest first.
 */
export interface Days {
  days: Day[];
}
export interface Day {
  day: string;
  players: number;
  sign_ups: number;
  games: number;
  games_for_chips: number;
  chips_won: number;
  house_chips: number;
}
export interface Players {
  players: PlayerLine[];
  has_more: boolean;
}
export interface Player {
  id: string;
  name: string;
  username: string | null;
  avatar: number;
  balance: number;
  games: number;
  wins: number;
  banned: boolean;
  banned_until: string | null;
  name_locked: boolean;
  invited_by: string | null;
  signed_up_at: string | null;
  seen_at: string | null;
  gateway: string | null;
  state: "playing" | "queued" | "idle";
  room: string | null;
  table: string | null;
  movements: Movement[];
  notes: Note[];
  reports: Report[];
}
export interface Movement {
  at: string;
  amount: number;
  balance: number;
  why: string;
}
export interface Note {
  at: string;
  by: string;
  text: string;
}
/**
 * A deleted account has no name.
 */
export interface Report {
  id: string;
  at: string;
  table: string;
  player: string;
  name: string | null;
  reporter: string;
  reporter_name: string | null;
  cause: string;
  outcome: ("dismissed" | "acted") | null;
  closed_by: string | null;
}
export interface Rating {
  rating: number;
  rated_games: number;
  rank: number | null;
}
/**
 * Newest first. `next` is the `before` of the next page.
 */
export interface Games {
  games: GameLine[];
  next: string | null;
  database_away: boolean;
}
export interface GameLine {
  table: string;
  room: string;
  finished_at: string;
  reason: string;
  practice: boolean;
  is_landlord: boolean;
  score: number;
  others: string[];
  refunded: boolean;
}
/**
 * False where things were so already, or this is a repeat.
 */
export interface Changed {
  changed: boolean;
}
/**
 * With no `hours`, it is for good.
 */
export interface Ban {
  reason?: string;
  hours?: number | null;
}
/**
 * The reason goes into the log. Without one, nothing is done.
 */
export interface Reasoned {
  reason?: string;
}
export interface Rename {
  reason?: string;
  name: string;
}
export interface Adjusted {
  balance: number;
}
export interface Adjustment {
  reason?: string;
  amount: number;
}
export interface ResetCode {
  username: string;
  code: string;
  valid_hours: number;
}
/**
 * A guest needs a `username`, to sign in with.
 */
export interface PasswordReset {
  reason?: string;
  username?: string;
}
/**
 * Oldest first. `live` counts them all, whatever the filter.
 */
export interface Tables {
  live: number;
  shards: number;
  tables: TableLine[];
  next: string | null;
}
/**
 * By seat. A bot has an empty name and id.
 */
export interface TableLine {
  table: string;
  room: string;
  shard: number;
  phase: "not dealt" | "bidding" | "doubling" | "playing" | "finished" | "corrupt" | "lost" | "newer release";
  turn: number | null;
  ms_left: number | null;
  names: string[];
  players: string[];
}
export interface Table {
  table: string;
  room: string | null;
  phase: "not dealt" | "bidding" | "doubling" | "playing" | "finished" | "corrupt" | "lost" | "newer release";
  players: string[];
  game: ShownGame | null;
  shard?: number | null;
  to_move?: number | null;
  ms_left?: number | null;
  outage?: boolean;
  withheld?: boolean;
  due_in_ms?: number | null;
  gateways?: (string | null)[];
  reason?: string | null;
  finished_at?: string | null;
  deltas?: number[] | null;
  refunded?: boolean;
}
/**
 * Only a finished game has `hands`, as they were at its end. `shown` is an open hand.
 */
export interface ShownGame {
  seats: Seat[];
  landlord: number | null;
  stake: number | null;
  multiplier: number | null;
  kitty: string[] | null;
  wild?: string | null;
  shown?: string[] | null;
  history: Move[];
  hands?: string[][] | null;
  winner?: string | null;
  scores?: number[] | null;
}
export interface Seat {
  name: string;
  bot: boolean;
  avatar?: number;
  online?: boolean;
  autoplay?: boolean;
  cards_left?: number | null;
}
export interface Move {
  type: string;
  seat: number;
  amount?: number | null;
  on?: boolean | null;
  open?: boolean;
  cards?: string[];
  as?: string | null;
}
/**
 * Not `aborted` if the game ended by itself first.
 */
export interface Ending {
  reason: string;
}
/**
 * The unfinished, the earliest first; and then the latest that have ended.
 */
export interface Tournaments {
  tournaments: Listed[];
  database_away: boolean;
}
export interface Listed {
  id: string;
  name: string;
  organiser: Person | null;
  listed: boolean;
  repeats: ("daily" | "weekly") | null;
  next: string | null;
  room: string;
  mode: "classic" | "rob" | "wild";
  bids: number[];
  cap: number | null;
  open_hand: boolean;
  rounds: number;
  deals: number;
  scoring: "chips" | "duplicate";
  size: number;
  break_seconds: number;
  state: "cancelled" | "finished" | "open" | "running";
  ending: ("called_off" | "lapsed" | "played" | "restored" | "too_few" | "unplayed") | null;
  created_at: number;
  starts_at: number | null;
  started_at: number | null;
  ended_at: number | null;
  round: number;
  next_round_at: number | null;
  next_deal_at: number | null;
  entrants: number;
  joinable: boolean;
  entered: boolean;
}
export interface Person {
  id: string;
  name: string;
  avatar: number;
}
export interface Standing {
  id: string;
  name: string;
  avatar: number;
  rank: number;
  score: number;
  total: number;
  rounds: (number | null)[];
  attendance: "away" | "left" | "present";
}
export interface Game {
  round: number;
  deal: number;
  table: string;
  number: number;
  players: (string | null)[];
  scores: number[];
}
/**
 * `starts_at` is in Unix milliseconds. What is left out takes its usual value.
 */
export interface NewTournament {
  reason?: string;
  name?: string;
  room?: string;
  rounds?: number | null;
  deals?: number | null;
  scoring?: ("chips" | "duplicate") | null;
  starts_at?: number | null;
  size?: number | null;
  break_seconds?: number | null;
  repeats?: ("daily" | "weekly") | null;
}
export interface Removal {
  reason?: string;
  player?: string;
}
export interface DailyList {
  day: string;
  players: DailyLine[];
}
export interface DailyLine {
  rank: number;
  id: string;
  name: string;
  points: number;
  margin: number;
  deals: number;
}
export interface PlayersDaily {
  day: string;
  deals: DailyDeal[];
  streak: number;
  best_streak: number;
}
/**
 * Its figures are null until it has been scored.
 */
export interface DailyDeal {
  table: string;
  given_up: boolean;
  score: number | null;
  par: number | null;
  points: number | null;
}
/**
 * The oldest of those that are open.
 */
export interface Reports {
  open: number;
  reports: Report[];
}
export interface Closing {
  reason?: string;
  outcome: "dismissed" | "acted";
}
export interface Suspects {
  suspects: Suspect[];
}
export interface Suspect {
  kind: "one_giver" | "new_givers" | "off_the_board";
  player: string;
  name: string;
  giver: string | null;
  giver_name: string | null;
  games: number;
  chips: number;
}
export interface Notice {
  announcement: Wording | null;
  draining: boolean;
  reason: Wording | null;
  live_tables: number;
}
export interface Wording {
  en: string;
  zh: string;
}
/**
 * With no text, the present one is taken down.
 */
export interface Announcement {
  reason?: string;
  en?: string;
  zh?: string;
  minutes?: number | null;
}
/**
 * Players are shown the reason too; in Chinese, `zh` if there is one.
 */
export interface Drain {
  reason?: string;
  zh?: string;
}
export interface Invitations {
  invitations: Invitation[];
}
/**
 * A viewer, who may not invite, is shown no `code`.
 */
export interface Invitation {
  id: string;
  code: string | null;
  uses: number;
  used: number;
  expires_at: string;
  by: string;
  reason: string;
}
export interface InvitationCode {
  code: string;
}
export interface NewInvitation {
  reason?: string;
  uses?: number;
  days?: number;
}
export interface Staff {
  staff: StaffMember[];
}
export interface StaffMember {
  name: string;
  role: "viewer" | "moderator" | "admin";
  second_step: boolean;
  signed_in_at: string | null;
}
export interface StaffPassword {
  name: string;
  password: string;
}
export interface NewStaff {
  reason?: string;
  role: "viewer" | "moderator" | "admin";
  name: string;
}
export interface RoleChange {
  reason?: string;
  role: "viewer" | "moderator" | "admin";
}
/**
 * The first 100 of those that are `kept`.
 */
export interface Letters {
  retried?: number;
  dropped?: number;
  kept?: number;
  letters?: Letter[];
}
/**
 * Without its contents, which may hold hidden cards.
 */
export interface Letter {
  queue: string;
  reason: string;
  type: string | null;
  table: string | null;
}
/**
 * Newest first.
 */
export interface Log {
  actions: Action[];
}
/**
 * Some actions have further fields. `subject_name` is a player's present name.
 */
export interface Action {
  at: string;
  by: string;
  via: "console" | "shell";
  action: string;
  subject: string;
  subject_name: string | null;
  reason?: string;
  [k: string]: unknown;
}
