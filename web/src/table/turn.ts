// What the player has in hand during a turn, and what the table has to tell them about it.

import { batch, signal } from "@preact/signals";

export const selected = signal<string[]>([]);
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
