// While its tab is hidden, the page tells of a seat or a turn with a system notification.

import { computed, signal } from "@preact/signals";
import type { Cue } from "../game/shown";
import { storedSwitch } from "../shell/storage";
import { attention } from "../shell/title";
import { say } from "./words";

interface Notice {
  title: string;
  body: string;
}

interface AddressRules {
  createScriptURL(address: string): string;
}

declare global {
  interface Window {
    trustedTypes?: { createPolicy(name: string, rules: AddressRules): AddressRules };
  }
}

/** Not on plain HTTP, and on an iPhone only from the home screen. */
export const canNotify = "Notification" in window && "serviceWorker" in navigator;

const isWanted = storedSwitch("notifications", false);
const permission = signal(canNotify ? Notification.permission : "denied");

export const notifies = computed(() => isWanted.value && permission.value === "granted");
export const isBlocked = computed(() => permission.value === "denied");

// The Content-Security-Policy lets only a named policy give a script its address.
const rules = { createScriptURL: String };
const addresses = window.trustedTypes?.createPolicy("notifier", rules) ?? rules;

let worker: Promise<ServiceWorkerRegistration> | undefined;

/** The browser's question comes only from here, when the player has asked for it. */
export async function switchNotifications() {
  const turnsOn = !notifies.value;
  isWanted.value = turnsOn;
  if (turnsOn) permission.value = await Notification.requestPermission();
}

export function startNotifying() {
  // Started beforehand, so that the first notification does not wait for it.
  notifies.subscribe((isOn) => isOn && post(null));
  attention.subscribe((words) => words || post(null));
  document.addEventListener("visibilitychange", () => {
    if (canNotify) permission.value = Notification.permission;
    if (!document.hidden) post(null);
  });
}

export function notify(cue: Cue) {
  if (!document.hidden) return;
  if (cue.type === "seated") post({ title: say("title"), body: say("notifySeated") });
  if (cue.type === "turn") post({ title: say("title"), body: cue.prompt });
  if (cue.type === "finished") post(null);
}

/** Null withdraws the last one. Phones show notifications only through a service worker. */
async function post(notice: Notice | null) {
  if (!notifies.peek()) return;
  worker ??= startWorker();
  try {
    (await worker).active?.postMessage(notice);
  } catch {
    // It could not be fetched. The next notice tries again.
    worker = undefined;
  }
}

async function startWorker() {
  await navigator.serviceWorker.register(addresses.createScriptURL("notifier.js"));
  return navigator.serviceWorker.ready;
}
