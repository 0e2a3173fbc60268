// Keeps the browser's history as deep as the stack of views, so that Back closes the top one.

import { features } from "./feature";
import { pageAddress } from "./links";
import { afterChanges } from "./timing";
import { goBack, stack, viewNamed } from "./views";

/** What a history entry stores. */
interface Entry {
  depth: number;
  views: string[];
}

// A browser that has dropped the entry that we asked for never says so.
const TRAVEL_MS = 1000;
// Safari refuses more than 100 changes to the history in a short while.
const REFUSED_MS = 2000;

/** How many of our entries lie behind the present one. */
let depth = 0;
/** Where the player has just come Back from, while that entry is certain to be there. */
let cameFrom = 0;
/** Runs from our own `history.go` until its `popstate`. */
let travelTimer = 0;
let refusedTimer = 0;

export function followHistory() {
  const entry: Entry | null = history.state;
  depth = entry?.depth ?? 0;
  reopen(entry?.views ?? []);
  followAddress();
  afterChanges(wantedEntries, matchHistory);
  addEventListener("popstate", (event) => arriveAt(event.state));
}

/** The entry is null where a link within the page has made a new one. */
function arriveAt(entry: Entry | null) {
  const from = depth;
  const isOurTravel = travelTimer !== 0;
  endTravel();
  depth = entry?.depth ?? from + 1;
  if (!entry) {
    followAddress();
  } else if (!isOurTravel && depth < from) {
    cameFrom = from;
    goBack();
  } else if (!isOurTravel) {
    reopen(entry.views.slice(from + 1));
    followAddress();
  }
  matchHistory();
}

function reopen(names: string[]) {
  for (const name of names) viewNamed(name)?.reopen?.();
}

function followAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  for (const feature of features) feature.followLink?.(fragment);
}

/** One for each open view, with what the address bar should say so that a refresh loses nothing. */
function wantedEntries() {
  if (stack.value.some((view) => view.isUndecided?.())) return null;
  // Back itself may ask a question, and browsers skip an entry that no tap has made.
  const views = stack.value.filter((view) => !view.isPassing);
  let address = features.map((feature) => feature.pendingLink?.()).find(Boolean) ?? pageAddress();
  return views.map((view, depth) => {
    address = view.link?.() ?? address;
    const entry: Entry = { depth, views: views.slice(0, depth + 1).map(({ name }) => name) };
    return { entry, address };
  });
}

function matchHistory() {
  const wanted = wantedEntries();
  if (travelTimer || !wanted) return;
  const top = wanted.length - 1;
  const canReturn = top > depth && top <= cameFrom;
  cameFrom = 0;
  if (top < depth || canReturn) return travel(top);
  try {
    for (const { entry, address } of wanted.slice(depth)) {
      if (entry.depth > depth) history.pushState(entry, "", address);
      else if (!isPresent(entry, address)) history.replaceState(entry, "", address);
      depth = entry.depth;
    }
  } catch {
    clearTimeout(refusedTimer);
    refusedTimer = window.setTimeout(matchHistory, REFUSED_MS);
  }
}

const isPresent = (entry: Entry, address: string) =>
  location.href === address && JSON.stringify(history.state) === JSON.stringify(entry);

function travel(to: number) {
  travelTimer = window.setTimeout(endTravel, TRAVEL_MS);
  history.go(to - depth);
}

function endTravel() {
  clearTimeout(travelTimer);
  travelTimer = 0;
}
