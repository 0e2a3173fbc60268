// What a player does at the table. Only `bid`, `play`, `pass` and `hint` can make a move.

import { request } from "../net/link.js";
import { cue, state, update } from "./store.js";
import { highestBid, isMyTurn, isOnAutoplay, sorted } from "./table.js";

/** @import {State} from "./store.js" */

/** The server's hints for one turn, and how many have been shown. */
let hints = { table: "", turn: -1, plays: /** @type {string[][]} */ ([]), shown: 0 };

/** Which controls are the player's to use now. @type {(state: State) => "bid" | "play" | null} */
export function choiceOf({ table, dealing, screen }) {
  if (!table || dealing || screen !== "table" || !isMyTurn(table) || isOnAutoplay(table)) {
    return null;
  }
  return table.phase === "bidding" ? "bid" : "play";
}

/** @type {(state: State) => number[]} */
export const openBids = ({ table }) => table?.bids.filter((bid) => bid > highestBid(table)) ?? [];

/** @param {string[]} cards */
export function toggle(cards) {
  const kept = state.selected.filter((card) => !cards.includes(card));
  select([...kept, ...cards.filter((card) => !state.selected.includes(card))]);
}

/** Selects one more of a rank, or none of it once all are selected. @param {string} rank */
export function stepRank(rank) {
  const held = sorted(state.table?.hand ?? []).filter((card) => card.startsWith(rank));
  const free = held.find((card) => !state.selected.includes(card));
  if (held.length) toggle(free ? [free] : held);
}

/** @param {string[]} selected */
export function select(selected) {
  update({ selected, problem: null });
  cue({ type: "select" });
}

/** @param {number} amount */
export const bid = (amount) => move("bid", { type: "bid", amount });

export const pass = () =>
  choiceOf(state) === "bid"
    ? bid(0)
    : move("play", { type: "pass" }).then((answer) => answer && update({ selected: [] }));

export function play() {
  if (state.selected.length) move("play", { type: "play", cards: state.selected });
  else if (choiceOf(state) === "play") refuse("nothing_selected");
}

export async function hint() {
  const { table } = state;
  if (!table?.next || choiceOf(state) !== "play") return;
  const { turn } = table.next;
  if (hints.table !== table.table || hints.turn !== turn) {
    const answer = await move("play", { type: "hint" });
    if (answer?.type !== "hints") return;
    // With nothing that beats the last play, the server has passed for us.
    if (!answer.plays.length) return update({ selected: [], passedByHint: true });
    hints = { table: table.table, turn, plays: answer.plays, shown: 0 };
  }
  select(hints.plays[hints.shown++ % hints.plays.length] ?? []);
}

/** @param {boolean} on */
export function setAutoplay(on) {
  update({ selected: [], problem: null });
  request({ type: "autoplay", table: state.table?.table, on });
}

/**
 * Resolves with the answer, or with nothing if the move was refused or was not ours to make.
 * @param {"bid" | "play"} choice
 * @param {object} fields
 */
async function move(choice, fields) {
  const { table } = state;
  if (!table || state.busy || choiceOf(state) !== choice) return undefined;
  update({ busy: true, problem: null });
  const answer = await request({ ...fields, table: table.table, turn: table.next?.turn });
  update({ busy: false });
  if (answer.type !== "error") return answer;
  if (answer.code !== "abandoned" && !state.table?.outcome) refuse(answer.code);
  return undefined;
}

/** @param {string} problem */
function refuse(problem) {
  update({ problem });
  cue({ type: "refused" });
}
