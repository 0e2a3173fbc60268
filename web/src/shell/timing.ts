import { effect } from "@preact/signals";

/** How often a page asks for what no frame tells of. */
export const POLL_MS = 2000;

/** Calls back every so often, while the page is in view. */
export function poll(everyMs: number, ask: () => unknown) {
  setInterval(() => document.hidden || ask(), everyMs);
}

/** Calls back when the page comes back into view, or its network does. */
export function onWake(wake: () => unknown) {
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

/** Calls `act` when the signals that `read` reads have changed, and not amid an action's changes. */
export function afterChanges(read: () => unknown, act: () => void) {
  effect(() => {
    read();
    queueMicrotask(act);
  });
}

export const pause = (ms: number) => new Promise((wake) => setTimeout(wake, ms));
