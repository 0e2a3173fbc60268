// What the player has in hand during a turn, and what the table has to tell them about it.

import { batch, computed, signal } from "@preact/signals";
import type { Laid } from "../cards/cards";

export const selected = signal<string[]>([]);
/** The play that Hint last gave in this turn. It says what its wild cards stand for. */
export const lastHint = signal<Laid | null>(null);
/** That play, for as long as it is the selection. */
export const hinted = computed(() =>
  lastHint.value?.cards === selected.value ? lastHint.value : null,
);
/** Whether a move is still unanswered. */
export const isMoving = signal(false);
/** The code of why a move was refused. */
export const refusal = signal<string | null>(null);
/** A move that the player did not make: Hint's pass, or the kind of move that the clock made. */
export const movedFor = signal<"hint" | "bid" | "doubled" | "passed" | "played" | null>(null);

export function select(cards: string[]) {
  batch(() => {
    selected.value = cards;
    refusal.value = movedFor.value = null;
  });
}
