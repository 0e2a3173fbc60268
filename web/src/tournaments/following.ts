// The tournament whose page is open, or else the one at whose table the player sits. No frame
// tells of it, so the page asks.

import { batch, computed, effect, signal } from "@preact/signals";
import { isPlaying } from "../game/shown";
import { call } from "../server/http";
import { player } from "../session/player";
import { inThisTab } from "../shell/storage";
import { onWake } from "../shell/timing";
import { panel, shownScreen } from "../shell/views";
import { ownTable } from "../table/ownTable";
import { setClock } from "./clock";
import type { Deal, Tournament } from "./types";

export const STANDINGS_A_PAGE = 50;
const RETRY_MS = 3000;
const LEAST_POLL_MS = 1000;

export const pagePanel = panel("tournament");
export const comparisonPanel = panel("comparison");

export const openedId = signal("");
/** How many standings lie before those that are shown. */
export const skipped = signal(0);
export const compared = signal<Deal | null>(null);
/** What a newcomer has asked to join, until they have an account to join it with. */
export const wishedId = signal("");

const latest = signal<{ id: string; value?: Tournament; code?: string }>({ id: "" });
const readingsAsked = signal(0);

const isPageOpen = computed(pagePanel.isOpen);
const followedId = computed(() =>
  isPageOpen.value ? openedId.value : (ownTable.value?.tournament?.id ?? ""),
);
const current = computed(() => (latest.value.id === followedId.value ? latest.value : null));

export const tournament = computed(() => current.value?.value ?? null);
/** The code of why the latest reading failed, if it did. */
export const failure = computed(() => current.value?.code);

/** During a game one reading is enough, which spares the server thousands of pages' questions. */
const isWatched = computed(() => {
  const screen = shownScreen.value?.name;
  return screen === pagePanel.name || (screen === "table" && !isPlaying.value);
});
const reader = computed(() => `${player.value?.id} ${ownTable.value?.table}`);

export function openTournament(id: string) {
  // The player's own turn must not be hidden.
  if (!id || isPlaying.value || (isPageOpen.value && id === openedId.value)) return;
  inThisTab.remember("tournament", id);
  batch(() => {
    openedId.value = id;
    skipped.value = 0;
    comparisonPanel.close();
    pagePanel.open();
  });
}

export const reopenTournament = () => openTournament(inThisTab.recall("tournament") ?? "");

export function compare(deal: Deal) {
  compared.value = deal;
  comparisonPanel.open();
}

/** Also drops a reading that is on its way, which may be from before a change. */
export function readAgain() {
  readingsAsked.value++;
}

export function followTournament() {
  onWake(readAgain);
  effect(() => {
    const [id, goesOn] = [followedId.value, isWatched.value, reader.value, readingsAsked.value];
    if (!id) return;
    const rows = isPageOpen.value ? STANDINGS_A_PAGE : 0;
    const query = { rows: String(rows), skip: String(skipped.value), games: "0" };
    let isWanted = true;
    let timer = 0;

    async function read() {
      const { value, code } = await call("GET /api/tournaments/{id}", { path: { id }, query });
      if (!isWanted) return;
      if (value) setClock(value.now);
      latest.value = { id, value: value ?? current.value?.value, code };
      const isDone = value ? !goesOn || isOver(value) : code === "unknown_tournament";
      // A hidden page stops, and asks again when it wakes.
      if (!isDone)
        timer = window.setTimeout(() => document.hidden || read(), value?.poll_ms ?? RETRY_MS);
    }
    // A round seats thousands at once, and their questions would hold up its tables' opening.
    const spreadMs = goesOn ? 0 : (current.peek()?.value?.poll_ms ?? 0) - LEAST_POLL_MS;
    if (spreadMs > 0) timer = window.setTimeout(read, Math.random() * spreadMs);
    else read();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  });
}

export const isOver = ({ state }: Pick<Tournament, "state">) =>
  state === "finished" || state === "cancelled";

/** Whether every table has ended that deal. */
export const hasEndedEverywhere = (of: Tournament, { round, deal }: Deal) =>
  of.state === "finished" ||
  of.round > round ||
  (of.state === "running" && of.round === round && (of.deal === 0 || of.deal > deal));
