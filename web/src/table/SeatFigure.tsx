// A seat's figure, which takes bombs, wins and losses to heart.

import { signal } from "@preact/signals";
import { costumeOf } from "../game/costumes";
import type { Cue } from "../game/shown";
import { isBomb, placeOf, sideOf, type Table } from "../game/table";
import { Figure, type Look } from "../ui/figure/Figure";
import type { Mood } from "../ui/figure/moods";

const BLAST_MS = 3000;

const lastBomb = signal<{ table: string; seat: number } | null>(null);
let blastTimer = 0;

export function noteBomb(cue: Cue, { table }: Table) {
  if (cue.type !== "played" || !isBomb(cue.kind)) return;
  lastBomb.value = { table, seat: cue.seat };
  clearTimeout(blastTimer);
  blastTimer = window.setTimeout(() => {
    lastBomb.value = null;
  }, BLAST_MS);
}

function moodOf(table: Table, seat: number): Mood {
  const winner = table.outcome?.winner;
  if (winner) return (winner === "landlord") === (seat === table.landlord) ? "won" : "lost";
  const bomb = lastBomb.value;
  if (bomb?.table !== table.table) return "calm";
  if (bomb.seat === seat) return "bombing";
  return sideOf(table, bomb.seat) === sideOf(table, seat) ? "glad" : "bombed";
}

export const lookOf = (table: Table, seat: number): Look => ({
  of: table.seats[seat],
  costume: costumeOf(table, seat),
  mood: moodOf(table, seat),
});

export const SeatFigure = ({ table, seat }: { table: Table; seat: number }) => (
  <Figure id={`figure-${placeOf(table, seat)}`} {...lookOf(table, seat)} />
);
