// Written by `make page-types` from the server's description. Do not edit.

export interface Routes {
  "POST /api/players": {
    reply: NewPlayer;
    body: SignUp;
  };
  "GET /api/me": {
    reply: Me;
  };
  "DELETE /api/me": {
    reply: Nothing;
    body: Confirmation;
  };
  "PATCH /api/me": {
    reply: Me;
    body: ProfileChange;
  };
  "PUT /api/me/password": {
    reply: Me;
    body: PasswordChange;
  };
  "POST /api/me/password": {
    reply: Me;
    body: Credentials;
  };
  "POST /api/me/top-up": {
    reply: ToppedUp;
  };
  "POST /api/sessions": {
    reply: SignedIn;
    body: Credentials;
  };
  "GET /api/sessions/current": {
    reply: CurrentSession;
  };
  "DELETE /api/sessions/current": {
    reply: Nothing;
  };
  "GET /api/me/presence": {
    reply: Presence;
  };
  "GET /api/rooms": {
    reply: ListedRoom[];
  };
  "GET /api/tables": {
    reply: LiveTables;
  };
  "GET /api/notice": {
    reply: Notice;
  };
  "GET /api/qr": {
    reply: unknown;
  };
  "GET /api/games/{table}": {
    /**
     * A table whose state could not be read leaves a record with the defaults below.
     */
    reply: {
      table: string;
      room: string;
      finished_at: number;
      started_at: number | null;
      bids: number[];
      practice: boolean;
      party: boolean;
      seats: RecordedSeat[];
      deck: string[];
      cut: string | null;
      history: (RecordedBid | RecordedDouble | RecordedPlay | RecordedPass)[];
      landlord: number | null;
      stake: number | null;
      kitty: string[] | null;
      mode: "classic" | "rob" | "wild";
      cap: number | null;
      redeals: number;
      wild: string | null;
      open_hand: boolean;
      tournament: TournamentDeal | null;
      reason: "aborted" | "no_bids" | "played";
      winner: ("landlord" | "peasants") | null;
      spring: ("anti_spring" | "spring") | null;
      bombs: number;
      multiplier: number;
      scores: number[];
      deltas: number[];
      hands: string[][];
      proof: (SeatProof | null)[] | null;
    };
  };
  "GET /api/me/games": {
    reply: MyGames;
  };
  "GET /api/games/{table}/review": {
    /**
     * One move for each entry of the record's `history`, and an accuracy for each seat.
     */
    reply: {
      moves: ReviewedMove[];
      accuracy: (number | null)[];
    };
  };
  "POST /api/games/{table}/reports": {
    reply: Nothing;
    body: NewReport;
  };
  "GET /api/features": {
    reply: Features;
  };
  "GET /api/leaderboard": {
    reply: Leaderboard;
  };
  "GET /api/players/{player}": {
    reply: PlayerProfile;
  };
  "GET /api/tournaments": {
    /**
     * The unfinished ones that are listed, or are the caller's own. The earliest comes first.
     */
    reply: {
      now: number;
      tournaments: Listed[];
    };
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
  "POST /api/tournaments/{id}/join": {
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
    body: Joining;
  };
  "POST /api/tournaments/{id}/leave": {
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
  "GET /api/tournaments/{id}/rounds/{round}": {
    reply: {
      round: number;
      count: number;
      tables: RoundTable[];
      yours: RoundTable | null;
      comparisons: Comparison[];
    };
  };
  "GET /api/tournaments/{id}/proof": {
    reply: {
      id: string;
      commitment: string;
      secret: string | null;
      entropy: string[];
      rounds: RoundMix[];
    };
  };
  "GET /api/tournaments/{id}/standings.csv": {
    reply: unknown;
  };
  "GET /api/players/{player}/places": {
    /**
     * Newest first.
     */
    reply: {
      places: Place[];
    };
  };
  "GET /api/me/daily": {
    reply: MyDaily;
  };
  "GET /api/daily": {
    reply: DailyList;
  };
  "GET /api/games/{table}/par": {
    /**
     * A table whose state could not be read leaves a record with the defaults below.
     */
    reply: {
      table: string;
      room: string;
      finished_at: number;
      started_at: number | null;
      bids: number[];
      practice: boolean;
      party: boolean;
      seats: RecordedSeat[];
      deck: string[];
      cut: string | null;
      history: (RecordedBid | RecordedDouble | RecordedPlay | RecordedPass)[];
      landlord: number | null;
      stake: number | null;
      kitty: string[] | null;
      mode: "classic" | "rob" | "wild";
      cap: number | null;
      redeals: number;
      wild: string | null;
      open_hand: boolean;
      tournament: TournamentDeal | null;
      reason: "aborted" | "no_bids" | "played";
      winner: ("landlord" | "peasants") | null;
      spring: ("anti_spring" | "spring") | null;
      bombs: number;
      multiplier: number;
      scores: number[];
      deltas: number[];
      hands: string[][];
      proof: (SeatProof | null)[] | null;
    };
  };
}
export interface NewPlayer {
  id: string;
  name: string;
  balance: number;
  token: string;
}
/**
 * An `invitation` is a code or its link. Only a members' server needs one.
 */
export interface SignUp {
  name: string;
  invitation?: string | null;
}
/**
 * Only games for chips are counted. A guest has no user name.
 */
export interface Me {
  id: string;
  name: string;
  balance: number;
  games: number;
  wins: number;
  username: string | null;
  avatar: number;
  next_top_up_at: number | null;
}
export interface Nothing {}
export interface Confirmation {
  password?: string;
}
/**
 * What is left out stays as it is.
 */
export interface ProfileChange {
  name?: string | null;
  avatar?: number | null;
}
export interface PasswordChange {
  password: string;
  new_password: string;
}
export interface Credentials {
  username: string;
  password: string;
}
export interface ToppedUp {
  id: string;
  name: string;
  balance: number;
  games: number;
  wins: number;
  username: string | null;
  avatar: number;
  next_top_up_at: number | null;
  amount: number;
}
/**
 * After an operator's reset code, the player should choose a password at once.
 */
export interface SignedIn {
  id: string;
  name: string;
  balance: number;
  games: number;
  wins: number;
  username: string | null;
  avatar: number;
  next_top_up_at: number | null;
  token: string;
  with_reset_code: boolean;
}
/**
 * Both are null where nobody is signed in.
 */
export interface CurrentSession {
  player: Me | null;
  token: string | null;
}
/**
 * `engaged` while a socket of this account is at a table or in a queue.
 */
export interface Presence {
  engaged: boolean;
}
export interface ListedRoom {
  id: string;
  name: RoomName | null;
  bids: number[];
  mode: "classic" | "rob" | "wild";
  cap: number | null;
  open_hand: boolean;
  redeal: boolean;
  min_balance: number;
  waiting: number;
  playing: number;
}
/**
 * In each of the page's languages.
 */
export interface RoomName {
  en: string;
  zh: string;
}
export interface LiveTables {
  tables: ListedTable[];
}
export interface ListedTable {
  table: string;
  room: string;
  mode: "classic" | "rob" | "wild";
  watchers: number;
  seats: ListedSeat[];
}
export interface ListedSeat {
  name: string;
  avatar: number;
  bot: boolean;
}
export interface Notice {
  announcement: Wording | null;
  draining: boolean;
  reason: Wording | null;
  nothing_is_saved?: boolean;
}
export interface Wording {
  en: string;
  zh: string;
}
export interface RecordedSeat {
  name: string;
  bot: boolean;
  avatar: number;
  level?: "easy" | "fast" | "strong";
}
export interface RecordedBid {
  type: "bid";
  seat: number;
  amount: number;
  by?: "bot" | "player" | "timeout";
  ms?: number;
}
export interface RecordedDouble {
  type: "doubled";
  seat: number;
  on: boolean;
  open?: boolean;
  by?: "bot" | "player" | "timeout";
  ms?: number;
}
export interface RecordedPlay {
  type: "played";
  seat: number;
  cards: string[];
  as?: string;
  by?: "bot" | "player" | "timeout";
  ms?: number;
}
export interface RecordedPass {
  type: "passed";
  seat: number;
  by?: "bot" | "player" | "timeout";
  ms?: number;
}
/**
 * Which game of which tournament a table is. Counts begin at 1.
 */
export interface TournamentDeal {
  id: string;
  scoring: "chips" | "duplicate";
  round: number;
  deal: number;
  number: number;
}
/**
 * One person's part in a deal. `entropy` is empty if they sent none.
 */
export interface SeatProof {
  secret: string;
  entropy: string;
}
/**
 * Newest first. `next` is the `before` of the next page.
 */
export interface MyGames {
  games: MyGame[];
  next: string | null;
}
/**
 * The caller's seat and what it tells, then fields of the game's record.
 */
export interface MyGame {
  seat: number;
  opponents: RecordedSeat[];
  for_chips: boolean;
  rating_change: number | null;
  refunded: boolean;
  table: string;
  room: string;
  mode: "classic" | "rob" | "wild";
  finished_at: number;
  practice: boolean;
  party: boolean;
  tournament: TournamentDeal | null;
  seats: RecordedSeat[];
  landlord: number | null;
  reason: string;
  winner: string | null;
  scores: number[];
  deltas: number[];
}
/**
 * `win_chance` is the mover's side's before the move; `loss` is the part that it gave up.
 *
 * Both are None in the mode "wild", for which no estimate has been calibrated.
 */
export interface ReviewedMove {
  best: PastBid | PastDouble | PastPlay | PastPass;
  win_chance: number | null;
  loss: number | null;
  mark: ("blunder" | "inaccuracy" | "mistake") | null;
}
export interface PastBid {
  type: "bid";
  seat: number;
  amount: number;
}
export interface PastDouble {
  type: "doubled";
  seat: number;
  on: boolean;
  open?: boolean;
}
export interface PastPlay {
  type: "played";
  seat: number;
  cards: string[];
  as?: string;
}
export interface PastPass {
  type: "passed";
  seat: number;
}
/**
 * Of whoever had that seat.
 */
export interface NewReport {
  seat: number;
  cause: "collusion" | "throwing" | "stalling" | "name" | "pestering";
}
/**
 * `ratings` is whether there are a leaderboard and profiles, which need a database.
 *
 * With `signup` at `invite`, a new account needs an invitation, and only members see anything.
 */
export interface Features {
  ratings: boolean;
  signup: "open" | "invite";
  site_name: string | null;
}
/**
 * Best first: by rating, or in a week by gain.
 */
export interface Leaderboard {
  period: "all" | "week";
  since: number | null;
  min_games: number;
  players: Leader[];
}
/**
 * `games`, `wins` and `gain` are those of the period. Equals share a `rank`.
 */
export interface Leader {
  rank: number;
  id: string;
  name: string;
  avatar: number;
  rating: number;
  games: number;
  wins: number;
  gain: number;
}
/**
 * Of games for chips. Those among three people are rated.
 */
export interface PlayerProfile {
  id: string;
  name: string;
  avatar: number;
  rating: number;
  rated_games: number;
  rated_wins: number;
  min_games: number;
  rank: number | null;
  games: number;
  wins: number;
  chips: number;
  landlord: InRole;
  peasant: InRole;
  bombs: number;
  springs: number;
  best_win: BestWin | null;
  ratings: RatingPoint[];
}
export interface InRole {
  games: number;
  wins: number;
}
/**
 * `table` is null once the game is no longer kept.
 */
export interface BestWin {
  chips: number;
  table: string | null;
  finished_at: number;
}
export interface RatingPoint {
  at: number;
  rating: number;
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
 * Whatever is left out, or null, takes its usual value.
 */
export interface NewTournament {
  name: string;
  room: string;
  rounds?: number | null;
  deals?: number | null;
  scoring?: string | null;
  starts_at?: number | null;
  size?: number | null;
  break_seconds?: number | null;
}
export interface Joining {
  entropy?: string | null;
}
export interface Removal {
  player: string;
}
export interface RoundTable {
  number: number;
  players: (Person | null)[];
  games: DealAtTable[];
}
export interface DealAtTable {
  deal: number;
  state: "aborted" | "hidden" | "no_bids" | "played" | "playing";
  table: string | null;
  players: (string | null)[] | null;
  scores: number[] | null;
  shares: number[] | null;
  landlord: number | null;
  stake: number | null;
  multiplier: number | null;
}
export interface Comparison {
  deal: number;
  seats: SeatScore[][];
}
/**
 * What some tables scored in one seat of a duplicate deal.
 */
export interface SeatScore {
  score: number;
  tables: number;
  share: number;
  table: string;
}
export interface RoundMix {
  entropies: number;
  mix: string;
}
/**
 * A player's result in one finished tournament.
 */
export interface Place {
  tournament: string;
  name: string;
  scoring: "chips" | "duplicate";
  ended_at: number;
  rank: number;
  score: number;
  entrants: number;
}
/**
 * `deals_left` and the streaks are as they stand today, whichever `day` this is.
 */
export interface MyDaily {
  day: string;
  deals: DailyDeal[];
  points: number;
  margin: number;
  deals_left: number;
  ms_to_next_day: number;
  streak: number;
  best_streak: number;
}
/**
 * The figures are null until the deal has ended and its par has been played.
 */
export interface DailyDeal {
  table: string;
  given_up: boolean;
  score: number | null;
  par: number | null;
  margin: number | null;
  points: number | null;
}
/**
 * Best first. `own` is the row of the `player` who was asked for, however far down it is.
 */
export interface DailyList {
  day: string;
  players: DailyStanding[];
  own: DailyStanding | null;
}
/**
 * Equals share a `rank`. `deals` is how many they have begun.
 */
export interface DailyStanding {
  rank: number;
  id: string;
  name: string;
  avatar: number;
  points: number;
  margin: number;
  deals: number;
}
