// What this browser was promised, sent and dealt in the tournaments that it joined, to check their
// deals against the secret that each reveals at its end.

import type { Table } from "../game/table";
import type { SeenDeal } from "../proof/verdict";
import { seenGame } from "../proof/witness";
import { recall, remember } from "../shell/storage";

const MOST_TOURNAMENTS = 10;

export interface Notes {
  id: string;
  commitment: string;
  entropy: string;
  games: { round: number; deal: number; number: number; seat: number; seen: SeenDeal[] }[];
}

const read = (): Notes[] => JSON.parse(recall("tournaments") ?? "[]");

export const notesOn = (id: string) => read().find((notes) => notes.id === id);

export function keepNotes(notes: Notes) {
  const others = read().filter(({ id }) => id !== notes.id);
  remember("tournaments", JSON.stringify([notes, ...others].slice(0, MOST_TOURNAMENTS)));
}

export const forgetNotes = () => remember("tournaments", null);

export function noteGame({ table, tournament }: Table) {
  const [notes, game] = [tournament && notesOn(tournament.id), seenGame(table)];
  if (!tournament || !notes || !game) return;
  const { round, deal, number } = tournament;
  const others = notes.games.filter((one) => one.round !== round || one.deal !== deal);
  keepNotes({
    ...notes,
    games: [...others, { round, deal, number, seat: game.seat, seen: game.deals }],
  });
}
