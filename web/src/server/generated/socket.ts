// Written by `make page-types` from the server's description. Do not edit.

export type Request =
  | Hello
  | Ping
  | Sync
  | Join
  | Practice
  | Daily
  | Cancel
  | OpenParty
  | JoinParty
  | AllowBots
  | Ready
  | LeaveParty
  | RemoveFriend
  | ChangeInvitation
  | Bid
  | Double
  | Play
  | Pass
  | Hint
  | Autoplay
  | Leave
  | Resign
  | Say
  | Watch
  | Unwatch;
export type Frame =
  | Welcome
  | Queued
  | Cancelled
  | Party
  | PartyLeft
  | TableSnapshot
  | BidMade
  | Doubled
  | CardsPlayed
  | Passed
  | LandlordChosen
  | SeatChanged
  | ClockRestarted
  | Redealt
  | Finished
  | Said
  | WatcherCount
  | Intermission
  | Unwatched
  | Notice
  | Ok
  | Hints
  | Error;
export type Refusal =
  | "already_seated"
  | "banned"
  | "cannot_open"
  | "cards_not_held"
  | "does_not_beat"
  | "draining"
  | "insufficient_balance"
  | "invalid_bid"
  | "malformed"
  | "must_lead"
  | "no_deals_left"
  | "not_a_combination"
  | "not_host"
  | "not_in_party"
  | "not_practice"
  | "not_seated"
  | "not_your_turn"
  | "party_full"
  | "rate_limited"
  | "removed"
  | "server_full"
  | "stale_turn"
  | "too_many_games"
  | "too_many_tries"
  | "too_many_watchers"
  | "unauthorized"
  | "unavailable"
  | "unknown_code"
  | "unknown_room"
  | "unknown_table"
  | "wrong_phase";

export interface Socket {
  request: Request;
  frame: Frame;
}
export interface Hello {
  type: "hello";
  token: string;
  id?: null | string;
}
export interface Ping {
  type: "ping";
  id?: null | string;
}
export interface Sync {
  type: "sync";
  id?: null | string;
}
export interface Join {
  type: "join";
  room: string;
  entropy?: null | string;
  id?: null | string;
}
export interface Practice {
  type: "practice";
  room: string;
  level?: ("easy" | "fast" | "strong") | null;
  mode?: ("classic" | "rob" | "wild") | null;
  entropy?: null | string;
  id?: null | string;
}
export interface Daily {
  type: "daily";
  entropy?: null | string;
  id?: null | string;
}
export interface Cancel {
  type: "cancel";
  id?: null | string;
}
export interface OpenParty {
  type: "party_open";
  room: string;
  mode?: ("classic" | "rob" | "wild") | null;
  slow?: boolean;
  id?: null | string;
}
export interface JoinParty {
  type: "party_join";
  code: string;
  id?: null | string;
}
export interface AllowBots {
  type: "party_bots";
  on: boolean;
  id?: null | string;
}
export interface Ready {
  type: "party_ready";
  on: boolean;
  entropy?: null | string;
  id?: null | string;
}
export interface LeaveParty {
  type: "party_leave";
  id?: null | string;
}
export interface RemoveFriend {
  type: "party_remove";
  seat: number;
  id?: null | string;
}
export interface ChangeInvitation {
  type: "party_new_code";
  id?: null | string;
}
export interface Bid {
  type: "bid";
  table: string;
  turn: number;
  amount: number;
  id?: null | string;
}
export interface Double {
  type: "double";
  table: string;
  turn: number;
  on: boolean;
  open?: boolean;
  id?: null | string;
}
export interface Play {
  type: "play";
  table: string;
  turn: number;
  /**
   * @minItems 1
   */
  cards: string[];
  as?: null | string;
  id?: null | string;
}
export interface Pass {
  type: "pass";
  table: string;
  turn: number;
  id?: null | string;
}
export interface Hint {
  type: "hint";
  table: string;
  turn: number;
  id?: null | string;
}
export interface Autoplay {
  type: "autoplay";
  table: string;
  on: boolean;
  id?: null | string;
}
export interface Leave {
  type: "leave";
  table: string;
  id?: null | string;
}
export interface Resign {
  type: "resign";
  table: string;
  id?: null | string;
}
export interface Say {
  type: "say";
  table: string;
  phrase:
    | "cry"
    | "good_game"
    | "good_luck"
    | "hello"
    | "hurry_up"
    | "laugh"
    | "one_moment"
    | "smile"
    | "sorry"
    | "thanks"
    | "well_played"
    | "wow";
  id?: null | string;
}
export interface Watch {
  type: "watch";
  table?: null | string;
  code?: null | string;
  token?: null | string;
  id?: null | string;
}
export interface Unwatch {
  type: "unwatch";
  table?: null | string;
  id?: null | string;
}
export interface Welcome {
  type: "welcome";
  protocol: number;
  player: Profile;
  state: "idle" | "playing" | "queued";
  room: null | string;
  last_game: null | string;
  party: null | string;
  watch_code: null | string;
  party_left: ("expired" | "removed" | "replaced") | null;
  notice: Notice | null;
  commitment: string;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Profile {
  id: string;
  name: string;
  balance: number;
  games: number;
  wins: number;
  username: null | string;
  avatar: number;
  next_top_up_at: number | null;
}
/**
 * All that the operator has to tell every player. It replaces the last one.
 */
export interface Notice {
  type: "notice";
  announcement: Wording | null;
  draining: boolean;
  reason: Wording | null;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Wording {
  en: string;
  zh: string;
}
export interface Queued {
  type: "queued";
  room: string;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Cancelled {
  type: "cancelled";
  room: null | string;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
/**
 * A friends' table between games, whole.
 */
export interface Party {
  type: "party";
  code: string;
  watch_code: string;
  room: string;
  seat: number;
  seats: (Friend | null)[];
  bots: boolean;
  host: number;
  playing: boolean;
  played: number;
  people: Scorer[];
  sheet: ScoredGame[];
  mode: "classic" | "rob" | "wild";
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Friend {
  name: string;
  online: boolean;
  ready: boolean;
  avatar: number;
}
/**
 * Somebody, or a bot, who sits or has played at a friends' table.
 */
export interface Scorer {
  name: string;
  avatar: number;
  bot: boolean;
  seat: number | null;
  you: boolean;
  total: number;
}
export interface ScoredGame {
  table: string;
  scores: (number | null)[];
}
export interface PartyLeft {
  type: "party_left";
  reason?: ("expired" | "removed" | "replaced") | null;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface TableSnapshot {
  type: "table";
  table: string;
  seq: number;
  room: string;
  bids: number[];
  practice: boolean;
  party: boolean;
  seat: number | null;
  seats: SeatInfo[];
  cut: string;
  deal_start: number | null;
  phase: "bidding" | "doubling" | "finished" | "playing";
  hand: string[];
  landlord: number | null;
  kitty: string[] | null;
  stake: number | null;
  multiplier: number;
  history: (PastBid | PastDouble | PastPass | PastPlay)[];
  next: Next | null;
  level: ("easy" | "fast" | "strong") | null;
  mode: "classic" | "rob" | "wild";
  cap: number | null;
  redeals: number;
  commitment: null | string;
  wild: null | string;
  open_hand: boolean;
  shown: string[] | null;
  tournament: TournamentDeal | null;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface SeatInfo {
  name: string;
  bot: boolean;
  online: boolean;
  autoplay: boolean;
  cards_left: number;
  avatar: number;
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
export interface PastPass {
  type: "passed";
  seat: number;
}
export interface PastPlay {
  type: "played";
  seat: number;
  cards: string[];
  as?: string;
}
export interface Next {
  turn: number;
  seat: number;
  ms_left: number;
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
export interface BidMade {
  type: "bid";
  table: string;
  seq: number;
  next: Next | null;
  seat: number;
  amount: number;
  by: "bot" | "player" | "timeout";
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Doubled {
  type: "doubled";
  table: string;
  seq: number;
  next: Next | null;
  seat: number;
  on: boolean;
  by: "bot" | "player" | "timeout";
  open: boolean;
  hand?: string[];
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface CardsPlayed {
  type: "played";
  table: string;
  seq: number;
  next: Next | null;
  seat: number;
  cards: string[];
  kind: string;
  multiplier: number;
  by: "bot" | "player" | "timeout";
  as?: string;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Passed {
  type: "passed";
  table: string;
  seq: number;
  next: Next | null;
  seat: number;
  by: "bot" | "player" | "timeout";
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface LandlordChosen {
  type: "landlord";
  table: string;
  seq: number;
  next: Next | null;
  seat: number;
  stake: number;
  kitty: string[];
  wild: null | string;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface SeatChanged {
  type: "seat";
  table: string;
  seq: number;
  next: Next | null;
  seat: number;
  online: boolean;
  autoplay: boolean;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface ClockRestarted {
  type: "clock";
  table: string;
  seq: number;
  next: Next | null;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
/**
 * Three have passed, in a room that deals again. A `table` frame follows.
 */
export interface Redealt {
  type: "redealt";
  table: string;
  seq: number;
  next: Next | null;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
/**
 * An event like the others; a struct can take its fields from only one parent.
 */
export interface Finished {
  type: "finished";
  table: string;
  seq: number;
  next: null;
  reason: "aborted" | "no_bids" | "played";
  winner: ("landlord" | "peasants") | null;
  spring: ("anti_spring" | "spring") | null;
  bombs: number;
  multiplier: number;
  scores: number[];
  deltas: number[];
  hands: string[][];
  proof: (SeatProof | null)[] | null;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
/**
 * One person's part in a deal. `entropy` is empty if they sent none.
 */
export interface SeatProof {
  secret: string;
  entropy: string;
}
export interface Said {
  type: "said";
  table: string;
  seat: number;
  phrase:
    | "cry"
    | "good_game"
    | "good_luck"
    | "hello"
    | "hurry_up"
    | "laugh"
    | "one_moment"
    | "smile"
    | "sorry"
    | "thanks"
    | "well_played"
    | "wow";
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface WatcherCount {
  type: "watchers";
  table: string;
  count: number;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
/**
 * A friends' table between games, as its watchers see it.
 */
export interface Intermission {
  type: "intermission";
  room: string;
  mode: "classic" | "rob" | "wild";
  seats: (Friend | null)[];
  bots: boolean;
  played: number;
  people: Scorer[];
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Unwatched {
  type: "unwatched";
  reason: "full" | "gone" | "seated";
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Ok {
  type: "ok";
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Hints {
  type: "hints";
  plays: string[][];
  as: string[];
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
export interface Error {
  type: "error";
  code: Refusal;
  message: string;
  /**
   * The `id` of the request that this frame answers.
   */
  re?: string;
}
