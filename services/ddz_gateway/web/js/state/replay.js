// The player's finished games, and stepping through any finished game.

import { fetchAdvice, fetchGame, fetchMyGames } from "../net/api.js";
import { clearLink, linked } from "./links.js";
import { state, update } from "./store.js";

/** @import {Replay} from "./store.js" */

const STEP_MS = 1100;

let timer = 0;

/** @param {string[]} starts */
async function showPage(starts) {
  update({ games: { page: null, starts }, problem: null });
  const { value, code } = await fetchMyGames(starts.at(-1) ?? "");
  if (state.games.starts === starts)
    update({ games: { page: value ?? null, starts }, problem: code ?? null });
}

export function openGames() {
  update({ dialog: "games" });
  showPage([""]);
}

export const olderGames = () => showPage([...state.games.starts, state.games.page?.next ?? ""]);

export const newerGames = () => showPage(state.games.starts.slice(0, -1));

/** Shows the replay that the address names, or none. So Back closes it, and a refresh keeps it. */
export async function followReplayLink() {
  const table = linked("game");
  clearInterval(timer);
  if (!table) return update({ replay: null });
  const { value: record, code } = await fetchGame(table);
  if (linked("game") !== table) return;
  if (!record) {
    closeReplay();
    return update({ problem: code === "not_found" ? "no_replay" : code });
  }
  update({ replay: { record, advice: [], step: 0, isPlaying: false }, problem: null });
  const { value } = await fetchAdvice(table);
  if (value && state.replay?.record === record) change({ advice: value.moves });
}

export function closeReplay() {
  clearInterval(timer);
  if (linked("game")) clearLink();
  update({ replay: null });
}

/** @param {number} step How many moves have been made. */
export function goTo(step) {
  clearInterval(timer);
  change({ step: Math.max(0, Math.min(step, lastStep())), isPlaying: false });
}

/** @param {number} steps */
export const stepBy = (steps) => goTo((state.replay?.step ?? 0) + steps);

export function switchPlayback() {
  if (!state.replay || state.replay.isPlaying) return stepBy(0);
  change({ isPlaying: true, step: state.replay.step < lastStep() ? state.replay.step : 0 });
  timer = setInterval(() => {
    const step = (state.replay?.step ?? 0) + 1;
    if (step < lastStep()) change({ step });
    else goTo(step);
  }, STEP_MS);
}

/**
 * A seat's cards at this step, worked back from the end, so that the page need not know the deal.
 * @type {(replay: Replay, seat: number) => string[]}
 */
export function handAt({ record, step }, seat) {
  const toCome = record.history.slice(step);
  const held = toCome.flatMap((move) =>
    move.type === "played" && move.seat === seat ? move.cards : [],
  );
  const isBidding = toCome[0]?.type === "bid";
  return [...(record.hands[seat] ?? []), ...held].filter(
    (card) => !(isBidding && record.kitty?.includes(card)),
  );
}

const lastStep = () => state.replay?.record.history.length ?? 0;

/** @param {Partial<Replay>} changes */
function change(changes) {
  if (state.replay) update({ replay: { ...state.replay, ...changes } });
}
