// All that the page knows. Nothing in this folder touches the document.

import { recall } from "../storage.js";

/** @import {GameRecord, GamesPage, Move, Party, Profile, Room, TableEvent} from "../net/frames.js" */
/** @import {Status} from "../net/link.js" */
/** @import {Table} from "./table.js" */

/** @typedef {{record: GameRecord, advice: Move[], step: number, isPlaying: boolean}} Replay */

/**
 * @typedef {object} State
 * @property {"loading" | "naming" | "lobby" | "table"} screen
 * @property {{room: string, offersBots: boolean} | null} matching It lies over the screen, which
 *   is how its X leads back to where it began.
 * @property {"help" | "leaving" | "friends" | "games" | "account" | "sign_in" | "delete" | null} dialog
 * @property {Party | null} party
 * @property {{page: GamesPage | null, starts: string[]}} games Where each page so far began.
 * @property {Replay | null} replay It lies over the screen, as matching does.
 * @property {boolean} toppedUp
 * @property {boolean} copied Whether the link on show has just been copied.
 * @property {Status} link
 * @property {Profile | null} player
 * @property {Room[]} rooms
 * @property {Table | null} table
 * @property {boolean} dealing
 * @property {string[]} selected
 * @property {boolean} busy Whether the last thing asked for is still unanswered.
 * @property {string | null} problem The code of why it was refused.
 * @property {boolean} passedByHint Until the player's next turn.
 * @property {"en" | "zh"} language
 * @property {boolean} muted
 * @property {boolean} counterOpen
 */

/**
 * A moment worth a sound, an animation or an announcement.
 * @typedef {TableEvent | {type: "deal" | "turn" | "select" | "refused" | "hurry"}} Cue
 */

/** @type {Readonly<State>} */
export let state = {
  screen: "loading",
  matching: null,
  dialog: null,
  party: null,
  games: { page: null, starts: [] },
  replay: null,
  toppedUp: false,
  copied: false,
  link: "connecting",
  player: null,
  rooms: [],
  table: null,
  dealing: false,
  selected: [],
  busy: false,
  problem: null,
  passedByHint: false,
  language: (recall("language") ?? navigator.language).startsWith("zh") ? "zh" : "en",
  muted: recall("muted") === "true",
  counterOpen: recall("counter") !== "false",
};

/** @type {((state: State) => void)[]} */
const changeListeners = [];
/** @type {((cue: Cue, state: State) => void)[]} */
const cueListeners = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  for (const listener of changeListeners) listener(state);
}

/** @param {Cue} moment */
export function cue(moment) {
  for (const listener of cueListeners) listener(moment, state);
}

/** @param {(typeof changeListeners)[number]} listener */
export const onChange = (listener) => changeListeners.push(listener);

/** @param {(typeof cueListeners)[number]} listener */
export const onCue = (listener) => cueListeners.push(listener);
