// Who is signed in. No frame tells of a change to their balance, so the page asks.

import { signal } from "@preact/signals";
import { isPlaying } from "../game/shown";
import { call } from "../server/http";
import { isOnline } from "../server/link";
import type { Me } from "../server/types";
import { POLL_MS, poll } from "../shell/timing";

const POLLS_PER_PROFILE = 5;

export const player = signal<Me | null>(null);

let pollsUntilDue = POLLS_PER_PROFILE;
// Raised by every newer word on the player, so that a slow reply cannot undo it.
let version = 0;

export function takePlayer(told: Me | null) {
  version++;
  player.value = told;
}

/** After a failure, the next poll tries again. */
export async function refreshPlayer() {
  const asked = ++version;
  pollsUntilDue = POLLS_PER_PROFILE;
  const reply = await call("GET /api/me");
  if (asked !== version) return reply;
  if (reply.value) takePlayer(reply.value);
  else pollsUntilDue = 0;
  return reply;
}

export function pollPlayer() {
  poll(POLL_MS, () => {
    if (!isOnline.value) return;
    if (!isPlaying.value) pollsUntilDue--;
    if (pollsUntilDue <= 0) refreshPlayer();
  });
}
