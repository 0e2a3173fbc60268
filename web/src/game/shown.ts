// The table on the screen, be it the player's own or a watched one, and the moments that it has.

import { computed } from "@preact/signals";
import type { TableEvent } from "../server/types";
import { shownScreen } from "../shell/views";
import { isUnderWay, type Table } from "./table";

export const shownTable = computed(() => shownScreen.value?.table?.() ?? null);

/** Whether the screen shows a game of the player's own that is not over. */
export const isPlaying = computed(
  () => isUnderWay(shownTable.value) && shownTable.value?.seat !== null,
);

/** A moment worth a sound, an animation or an announcement. */
export type Cue =
  | TableEvent
  | { type: "seated" | "deal" | "select" | "refused" | "hurry" }
  | { type: "turn"; prompt: string }
  | { type: "said"; seat: number; words: string; isEmote: boolean };

const listeners: ((cue: Cue, table: Table) => void)[] = [];

export const onCue = (listener: (typeof listeners)[number]) => listeners.push(listener);

/** Nothing comes of it unless that table is on the screen. */
export function cue(moment: Cue, tableId: string | undefined) {
  const table = shownTable.value;
  if (!table || table.table !== tableId) return;
  for (const listener of listeners) listener(moment, table);
}
