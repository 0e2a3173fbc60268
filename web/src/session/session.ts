// Getting the player's socket open, and passing its frames to the features.

import { batch, computed, effect, signal } from "@preact/signals";
import { call } from "../server/http";
import { connect, disconnect, isOnline, linkStatus } from "../server/link";
import type { Frame } from "../server/types";
import { features } from "../shell/feature";
import { problem } from "../shell/messages";
import { recall, remember } from "../shell/storage";
import { afterChanges, onWake } from "../shell/timing";
import { closePanels, isOnlooker } from "../shell/views";
import { takePlayer } from "./player";
import * as tabs from "./tabs";

const SESSION_RETRY_MS = 2000;
// Time for a tab that is only being refreshed to come back.
const REFRESH_MS = 2000;

/** `loading` lasts until the server has said where the player stands. */
export const stage = signal<"loading" | "naming" | "entered">("loading");

export const isStopped = computed(() => ["replaced", "banned"].includes(linkStatus.value));

/** Connects as whoever's token is stored, and takes the account from any other tab or device. */
export function begin() {
  const token = recall("token");
  if (stage.value === "naming") stage.value = "loading";
  if (!token) return recoverToken();
  tabs.takeAccount();
  connect({ token, onFrame, stillHasAccount: tabs.hasAccount });
  // This renews the cookie that holds a copy of the token.
  call("GET /api/sessions/current");
}

export function forgetAccount(why: string | null = null) {
  batch(() => {
    disconnect("connecting");
    remember("token", null);
    takePlayer(null);
    for (const feature of features) feature.forgetAccount?.();
    closePanels((view) => !view.isPublic);
    stage.value = "naming";
    problem.value = why;
  });
}

export function keepSession() {
  const wasAsked = wasAskedToPlay();
  afterChanges(
    () => isOnlooker.value,
    () => beginUnlessEngagedElsewhere(wasAsked),
  );
  linkStatus.subscribe((status) => {
    if (status === "unauthorized") forgetAccount(status);
    if (status === "online" && problem.peek() === "offline") problem.value = null;
  });
  keepOtherTabsInformed();
  goOnWhenOtherTabHasGone();
}

/** Only somebody who has just opened the game's own address has asked to play in this tab. */
function wasAskedToPlay() {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return (entry?.type ?? "navigate") === "navigate" && !location.hash;
}

async function beginUnlessEngagedElsewhere(wasAsked: boolean) {
  const isDue = () => linkStatus.value === "unopened" && !isOnlooker.value;
  if (!isDue()) return;
  let isEngaged = !wasAsked && tabs.isOtherTabEngaged();
  // The server knows of other devices. It may not know yet that a refreshed tab's socket has gone.
  if (!isEngaged && !wasAsked && recall("token") && !tabs.hadAccount()) {
    isEngaged = (await call("GET /api/me/presence")).value?.engaged ?? false;
  }
  if (!isDue()) return;
  if (isEngaged) disconnect("replaced");
  else begin();
}

/** Safari deletes what a page has stored after a week away, but spares the server's cookie. */
async function recoverToken() {
  if (linkStatus.value === "unopened") linkStatus.value = "connecting";
  const { value } = await call("GET /api/sessions/current");
  if (!value) {
    // A new name now would overwrite the cookie, which may be the only key to an account.
    linkStatus.value = "offline";
    setTimeout(begin, SESSION_RETRY_MS);
  } else if (value.token || recall("token")) {
    remember("token", value.token ?? recall("token"));
    begin();
  } else {
    forgetAccount();
  }
}

function onFrame(frame: Frame) {
  if (frame.type === "welcome") takePlayer(frame.player);
  for (const feature of features) feature.onFrame?.(frame);
}

function keepOtherTabsInformed() {
  const standing = computed(() =>
    !isStopped.value && features.some((feature) => feature.isEngaged?.()) ? "engaged" : "idle",
  );
  const tell = () => tabs.tellOtherTabs(standing.value);
  effect(() => {
    if (isOnline.value || isStopped.value) tell();
  });
  setInterval(tell, tabs.RENEW_MS);
  addEventListener("pageshow", tell);
  // A tab that has lost the account to another device has nothing to hand on.
  addEventListener("pagehide", () => isStopped.value || tabs.tellOtherTabs("gone"));
}

function goOnWhenOtherTabHasGone() {
  const mayGoOn = () =>
    linkStatus.value === "replaced" &&
    !isOnlooker.value &&
    !document.hidden &&
    tabs.hasOtherTabGone();
  const check = () => {
    if (mayGoOn()) setTimeout(() => mayGoOn() && begin(), REFRESH_MS);
  };
  addEventListener("storage", check);
  onWake(check);
  afterChanges(() => [linkStatus.value, isOnlooker.value], check);
}
