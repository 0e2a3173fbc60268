// The unfinished tournaments that staff have listed, and the player's own.

import { computed, effect, signal } from "@preact/signals";
import { call } from "../server/http";
import { isOnline, linkStatus } from "../server/link";
import { begin } from "../session/session";
import { hadAccount } from "../session/tabs";
import { recall } from "../shell/storage";
import { poll } from "../shell/timing";
import { isOnlooker, isOnTop, panel } from "../shell/views";
import { setClock } from "./clock";
import type { Listed } from "./types";

const LISTING_MS = 10_000;

export const listPanel = panel("tournaments");
export const newPanel = panel("new_tournament");

/** The last list that was read, and the code of why the latest reading failed, if it did. */
export const listing = signal<{ tournaments?: Listed[]; code?: string }>({});

const isLobbyShown = computed(() => isOnline.value && isOnTop("lobby"));
const isListShown = computed(() => isOnTop(listPanel.name));

export async function readListing() {
  const { value, code } = await call("GET /api/tournaments");
  if (value) setClock(value.now);
  listing.value = { tournaments: value?.tournaments ?? listing.value.tournaments, code };
}

export function followListing() {
  const readIfShown = () => {
    if (isLobbyShown.value || isListShown.value) readListing();
  };
  effect(readIfShown);
  poll(LISTING_MS, readIfShown);
  if (isOnlooker.value && hadAccount() && recall("token")) connectEntrant();
}

/** A refresh on a replay or a watched game opens no socket, without which nobody is seated. */
async function connectEntrant() {
  await readListing();
  const isEntered = listing.value.tournaments?.some(({ entered }) => entered);
  if (isEntered && linkStatus.value === "unopened") begin();
}
