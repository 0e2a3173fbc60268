// Signing up, connecting, and finding out from `welcome` where the player stands.

import { claimTopUp, createPlayer, fetchGame, fetchProfile } from "../net/api.js";
import { checkLink, connect, disconnect, request } from "../net/link.js";
import { recall, remember } from "../storage.js";
import { exitTable, takeEvent, takeSnapshot } from "./game.js";
import { linked } from "./links.js";
import { closeMatching, isCancelling, resumeMatching, watchRooms } from "./matching.js";
import { followInvitation, takeParty } from "./party.js";
import { state, update } from "./store.js";
import { fromRecord, isUnderWay } from "./table.js";

/** @import {Frame, Welcome} from "../net/frames.js" */
/** @import {Status} from "../net/link.js" */

const MAX_NAME_CHARS = 20;
const RECORD_RETRY_MS = 2000;

/** The latest one. Until its `table` has come, the table is one that we are returning to. */
let welcome = /** @type {Welcome | null} */ (null);
let isReturning = false;

export function begin() {
  watchRooms();
  const token = recall("token");
  if (token) connect({ token, onFrame, onStatus });
  else update({ screen: "naming" });
}

/** @param {string} typed */
export async function signUp(typed) {
  const length = [...typed.normalize().trim()].length;
  if (length < 1 || length > MAX_NAME_CHARS) return update({ problem: "name_length" });
  // Another tab may have signed up meanwhile, and its token is the only key to that account.
  if (!recall("token")) {
    update({ busy: true, problem: null });
    const { value, code } = await createPlayer(typed);
    update({ busy: false, problem: code === "malformed" ? "name_characters" : (code ?? null) });
    if (!value) return;
    remember("token", value.token);
  }
  begin();
}

/** @param {string | null} problem */
export function forgetAccount(problem) {
  disconnect();
  closeMatching();
  remember("token", null);
  update({
    screen: "naming",
    player: null,
    table: null,
    party: null,
    dialog: null,
    toppedUp: false,
    problem,
  });
}

export async function topUp() {
  const { value, code } = await claimTopUp();
  if (code === "not_poor") return refreshProfile(); // An operator has given them chips.
  update(value ? { player: value, toppedUp: true, problem: null } : { problem: code });
}

/** Frames that waited while the page slept carry clocks that have run on since. */
export function wakeUp() {
  checkLink();
  if (state.link === "online" && isUnderWay(state.table)) request({ type: "sync" }, () => false);
}

/** @param {Status} link */
function onStatus(link) {
  if (link === "unauthorized") {
    forgetAccount(link);
  } else {
    if (link === "replaced" || link === "banned") closeMatching();
    update({ link });
  }
}

/** @param {Frame} frame */
function onFrame(frame) {
  if (frame.type === "welcome") {
    if (!frame.party) takeParty(null);
    takeWelcome(frame).then(() => {
      // An old result must not stand between a player and their friends.
      if (linked("party") && state.table?.outcome) exitTable();
      followInvitation();
    });
  } else if (frame.type === "party" || frame.type === "party_left") {
    takeParty(frame.type === "party" ? frame : null);
  } else if (frame.type === "table") {
    takeSnapshot(frame, isReturning);
    isReturning = false;
  } else if ("seq" in frame) {
    takeEvent(frame);
    if (frame.type === "finished") refreshProfile();
  }
}

/** @param {Welcome} frame */
async function takeWelcome(frame) {
  welcome = frame;
  isReturning = frame.state === "playing";
  update({ player: frame.player });
  if (isReturning) return;

  let room = frame.room ?? state.matching?.room ?? recall("matching");
  const ended = frame.last_game;
  const isOnScreen = state.table?.table === ended && !isUnderWay(state.table);
  if (ended && ended !== recall("seen") && !isOnScreen) {
    const wasSeatedThere = recall("seat")?.startsWith(ended) && !isUnderWay(state.table);
    // A wait that led to this very game is over.
    if (!wasSeatedThere && !frame.room) room = null;
    await showResult(frame, ended);
    if (welcome !== frame || isUnderWay(state.table)) return;
  } else if (!isOnScreen) {
    update({ screen: "lobby", table: null });
  }
  if (room && !isCancelling()) resumeMatching(room, frame.state === "queued");
  else closeMatching();
}

/**
 * A game that ended while we were away, or whose result was on the screen before a refresh.
 * @type {(frame: Welcome, table: string) => Promise<void>}
 */
async function showResult(frame, table) {
  const shownBefore = state.table?.table;
  let { value: record, code } = await fetchGame(table);
  while (code === "unavailable" && welcome === frame) {
    await new Promise((wake) => setTimeout(wake, RECORD_RETRY_MS));
    ({ value: record, code } = await fetchGame(table));
  }
  if (welcome !== frame || state.table?.table !== shownBefore) return;
  if (!record) {
    remember("seen", table);
    return update({ screen: "lobby", table: null });
  }
  const [savedTable, savedSeat] = (recall("seat") ?? "").split(" ");
  const byName = record.seats.findIndex(({ name, bot }) => !bot && name === frame.player.name);
  const seat = savedTable === table ? Number(savedSeat) : Math.max(0, byName);
  remember("seat", `${table} ${seat}`);
  update({ screen: "table", table: fromRecord(record, seat), dealing: false, selected: [] });
}

async function refreshProfile() {
  const { value } = await fetchProfile();
  if (value) update({ player: value });
}
