// Taking in a table's frames, and coming to and going from the table.

import { request } from "../net/link.js";
import { remember } from "../storage.js";
import { closeMatching, refreshRooms } from "./matching.js";
import { closeReplay } from "./replay.js";
import { cue, state, update } from "./store.js";
import { afterEvent, fromSnapshot, isMyTurn, isOnAutoplay } from "./table.js";

/** @import {Snapshot, TableEvent} from "../net/frames.js" */

export const DEAL_MS = 2600;
const HURRY_MS = 5000;

let dealTimer = 0;
let hurryTimer = 0;

/** @type {(frame: Snapshot, isReturning: boolean) => void} */
export function takeSnapshot(frame, isReturning) {
  const table = fromSnapshot(frame, Date.now());
  const before = state.table;
  if (before?.table === frame.table) {
    update({ table, selected: stillHeld(table.hand) });
    return noteTurn(before.next?.turn);
  }
  closeMatching();
  closeReplay();
  remember("seat", `${frame.table} ${frame.seat}`);
  const dealing =
    !isReturning &&
    frame.history.length === 0 &&
    (frame.next?.ms_left ?? 0) > 2 * DEAL_MS &&
    !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const problem = state.problem === "too_late" ? state.problem : null;
  update({
    screen: "table",
    table,
    dealing,
    selected: [],
    dialog: null,
    problem,
    passedByHint: false,
    toppedUp: false,
  });
  clearTimeout(dealTimer);
  if (!dealing) return noteTurn();
  dealTimer = setTimeout(endDeal, DEAL_MS);
  cue({ type: "deal" });
}

/** @param {TableEvent} event */
export function takeEvent(event) {
  const before = state.table;
  if (before?.table !== event.table) return;
  const table = afterEvent(before, event, Date.now());
  const turnChanged = table.next?.turn !== before.next?.turn;
  update({
    table,
    selected: stillHeld(table.hand),
    problem: turnChanged ? null : state.problem,
    passedByHint: state.passedByHint && table.next !== null && !isMyTurn(table),
    // Quick bidders do not wait for our animation.
    dealing: state.dealing && table.phase === "bidding",
  });
  // Also for a player who had left: the result is theirs.
  if (table.outcome) {
    update({ screen: "table", dialog: state.dialog === "help" ? "help" : null, selected: [] });
  }
  if (state.screen === "table") cue(event);
  noteTurn(before.next?.turn);
}

export function leaveTable() {
  request({ type: "leave", table: state.table?.table });
  update({ screen: "lobby", dialog: null, problem: null, selected: [] });
  refreshRooms();
}

export function exitTable() {
  remember("seen", state.table?.table ?? null);
  update({ screen: "lobby", table: null, problem: null });
  refreshRooms();
}

function endDeal() {
  if (!state.dealing) return;
  update({ dealing: false });
  noteTurn();
}

/** @param {string[]} hand */
const stillHeld = (hand) => state.selected.filter((card) => hand.includes(card));

/** @param {number} [turnBefore] */
function noteTurn(turnBefore) {
  const { table, dealing } = state;
  clearTimeout(hurryTimer);
  if (!table || dealing || !isMyTurn(table) || isOnAutoplay(table)) return;
  if (table.next?.turn !== turnBefore) cue({ type: "turn" });
  const untilHurry = table.deadline - Date.now() - HURRY_MS;
  if (untilHurry > 0) hurryTimer = setTimeout(() => cue({ type: "hurry" }), untilHurry);
}
