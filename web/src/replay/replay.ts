// Stepping through any finished game.

import { batch, computed, effect, signal } from "@preact/signals";
import { isPlaying } from "../game/shown";
import { mySeatIn } from "../games/games";
import { call, latestReply } from "../server/http";
import type { GameRecord } from "../server/types";
import { linkTo } from "../shell/links";
import { panel } from "../shell/views";
import { ownTable } from "../table/ownTable";
import type { Review } from "./positions";

const STEP_MS = 1100;

export const replayPanel = panel("replay");
export const record = latestReply<GameRecord>();
export const review = latestReply<Review>();
/** Null where the viewer is not known to have played. */
export const mySeat = signal<number | null>(null);
export const isPlayingBack = signal(false);

/** Whether it is the bot's play of a daily deal, and not the game that was played there. */
export const isPar = signal(false);
export const recordRoute = computed(() =>
  isPar.value ? "GET /api/games/{table}/par" : "GET /api/games/{table}",
);

const table = signal("");
const wantedStep = signal(0);
const lastStep = computed(() => record.reply.value?.value?.history.length ?? Infinity);

/** How many moves have been made. */
export const step = computed(() => Math.max(0, Math.min(wantedStep.value, lastStep.value)));

/** Moves are numbered from 1, as the page shows them. */
export const linkToStep = () =>
  linkTo(isPar.value ? "par" : "game", table.value) + (step.value ? `&move=${step.value + 1}` : "");

export const openReplay = (id: string, at = 0) => open(id, at, false);
export const openParReplay = (id: string, at = 0) => open(id, at, true);

function open(id: string, at: number, asPar: boolean) {
  // The player's own turn must not be hidden behind another game.
  if (isPlaying.value) return;
  batch(() => {
    table.value = id;
    isPar.value = asPar;
    mySeat.value = null;
    goTo(at);
    review.forget();
    loadRecord();
    replayPanel.open();
  });
}

export async function loadRecord() {
  const id = table.value;
  await record.load(call(recordRoute.value, { path: { table: id } }));
  if (table.value !== id || isPar.value || !record.reply.value?.value) return;
  loadReview();
  const seat = ownTable.value?.table === id ? ownTable.value.seat : await mySeatIn(id);
  if (table.value === id && !isPar.value) mySeat.value = seat;
}

export function loadReview() {
  review.load(call("GET /api/games/{table}/review", { path: { table: table.value } }));
}

export function goTo(to: number) {
  isPlayingBack.value = false;
  wantedStep.value = to;
}

export const stepBy = (steps: number) => goTo(step.value + steps);

export function switchPlayback() {
  if (step.value === lastStep.value) wantedStep.value = 0;
  isPlayingBack.value = !isPlayingBack.value;
}

export function playBackWhenAsked() {
  effect(() => {
    if (!isPlayingBack.value || !replayPanel.isOpen()) return;
    const timer = setInterval(() => {
      wantedStep.value = step.value + 1;
      isPlayingBack.value = step.value < lastStep.value;
    }, STEP_MS);
    return () => clearInterval(timer);
  });
}
