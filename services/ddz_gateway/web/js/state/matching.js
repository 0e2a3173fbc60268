// The lobby's rooms, and getting a table in one.

import { fetchRooms } from "../net/api.js";
import { request } from "../net/link.js";
import { remember } from "../storage.js";
import { state, update } from "./store.js";

const OFFER_BOTS_MS = 3000;
const ROOMS_POLL_MS = 2000;

// Raised whenever the player's wish changes, so that an older join is not sent again.
let wish = 0;
let cancelsUnanswered = 0;
let offerTimer = 0;
let roomsTimer = 0;

export async function watchRooms() {
  clearInterval(roomsTimer);
  roomsTimer = setInterval(() => {
    const areShown = state.screen === "lobby" || state.matching;
    if (areShown && state.link === "online" && !document.hidden) refreshRooms();
  }, ROOMS_POLL_MS);
  await refreshRooms();
}

export async function refreshRooms() {
  const { value } = await fetchRooms();
  if (value) update({ rooms: value });
}

/** @param {string} room */
export const startMatching = (room) => resumeMatching(room, false);

/** @type {(room: string, isQueued: boolean) => Promise<void>} */
export async function resumeMatching(room, isQueued) {
  const mine = ++wish;
  if (state.matching?.room !== room) {
    remember("matching", room);
    update({ matching: { room, offersBots: false }, problem: null });
    clearTimeout(offerTimer);
    offerTimer = setTimeout(() => update({ matching: { room, offersBots: true } }), OFFER_BOTS_MS);
  }
  if (isQueued) return;
  const answer = await request({ type: "join", room }, () => mine === wish);
  if (mine !== wish) return;
  if (answer.type !== "error") return refreshRooms();
  closeMatching();
  update({ problem: answer.code });
}

/** The X. The screen closes at once; if a seat came first, its `table` takes the player there. */
export async function cancelMatching() {
  closeMatching();
  cancelsUnanswered++;
  const answer = await request({ type: "cancel" });
  cancelsUnanswered--;
  if (answer.type === "error" && answer.code === "already_seated") update({ problem: "too_late" });
  else refreshRooms();
}

export const isCancelling = () => cancelsUnanswered > 0;

export function closeMatching() {
  wish++;
  clearTimeout(offerTimer);
  remember("matching", null);
  update({ matching: null });
}

/** @param {string} room */
export async function practise(room) {
  if (state.busy) return;
  update({ busy: true, problem: null });
  const answer = await request({ type: "practice", room });
  const failed = answer.type === "error" && answer.code !== "already_seated";
  update({ busy: false, problem: failed ? answer.code : null });
}
