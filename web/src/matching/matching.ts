// Waiting in a room's queue. It lies over the screen, which is how its X leads back there.

import { batch, computed, signal } from "@preact/signals";
import { refreshRooms } from "../rooms/rooms";
import { isOnline, request } from "../server/link";
import { refreshPlayer } from "../session/player";
import { news, problem } from "../shell/messages";
import { inThisTab } from "../shell/storage";
import { closePanels } from "../shell/views";
import { refusal } from "../table/turn";

const OFFER_BOTS_MS = 3000;
// A cancel that takes longer than this is worth a warning.
const SLOW_CANCEL_MS = 1000;

export const wait = signal<{ room: string; offersBots: boolean } | null>(null);

// Raised whenever the player's wish changes, so that an older join or cancel is not sent again.
const wish = signal(0);
const cancel = signal<{ wish: number; isSlow: boolean } | null>(null);
let offerTimer = 0;

/** From the X until the server has answered it. */
export const isCancelling = computed(() => cancel.value?.wish === wish.value);

export const isCancelUnheard = computed(
  () => isCancelling.value && (!isOnline.value || Boolean(cancel.value?.isSlow)),
);

export function startMatching(room: string) {
  if (isOnline.value) resumeMatching(room, false);
  else problem.value = "offline";
}

export async function resumeMatching(room: string, isQueued: boolean) {
  const mine = ++wish.value;
  if (wait.value?.room !== room) openMatching(room);
  if (isQueued) return;
  const answer = await request({ type: "join", room }, () => mine === wish.value);
  if (mine !== wish.value) return;
  if (answer.type !== "error") return refreshRooms();
  closeMatching();
  if (answer.code !== "abandoned") problem.value = answer.code;
  if (answer.code === "insufficient_balance") refreshPlayer();
}

function openMatching(room: string) {
  // A wish to be matched belongs to one tab, and must not come back days later.
  inThisTab.remember("matching", room);
  batch(() => {
    closePanels();
    wait.value = { room, offersBots: false };
    problem.value = news.value = null;
  });
  clearTimeout(offerTimer);
  offerTimer = window.setTimeout(() => {
    wait.value = { room, offersBots: true };
  }, OFFER_BOTS_MS);
}

/** The X. The dialog closes at once; if a seat came first, its `table` takes the player there. */
export async function cancelMatching() {
  closeMatching();
  const mine = wish.value;
  const isMine = () => cancel.value?.wish === mine;
  cancel.value = { wish: mine, isSlow: false };
  setTimeout(() => {
    if (isMine()) cancel.value = { wish: mine, isSlow: true };
  }, SLOW_CANCEL_MS);
  const answer = await request({ type: "cancel" }, () => mine === wish.value);
  if (isMine()) cancel.value = null;
  if (answer.type === "error" && answer.code === "already_seated") refusal.value = "too_late";
  else refreshRooms();
}

export function closeMatching() {
  wish.value = wish.peek() + 1;
  clearTimeout(offerTimer);
  inThisTab.remember("matching", null);
  wait.value = null;
}
