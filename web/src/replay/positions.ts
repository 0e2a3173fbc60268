// What a record and its review say of each step. A step is the number of moves that have been made.

import { rankOf, ranksMeant } from "../cards/cards";
import { cardsPlayedIn, isCardMove } from "../game/table";
import type { GameRecord, Move, ReplyOf } from "../server/types";

export type Review = ReplyOf<"GET /api/games/{table}/review">;
export type Judgement = Review["moves"][number];

export interface Chance {
  step: number;
  chance: number;
  mark?: Judgement["mark"];
}

/** A seat's cards, worked back from the end, so that the page need not know the deal. */
export function handAt(record: GameRecord, step: number, seat: number): string[] {
  const toCome = record.history.slice(step);
  const toPlay = cardsPlayedIn(toCome.filter((move) => move.seat === seat));
  const inKitty = toCome[0]?.type === "bid" ? (record.kitty ?? []) : [];
  return [...(record.hands[seat] ?? []), ...toPlay].filter((card) => !inKitty.includes(card));
}

/** Suits do not matter, nor does what a record adds about who moved and when. */
export const isSameMove = (a: Move, b: Move) => gistOf(a) === gistOf(b);

function gistOf(move: Move) {
  if (move.type === "played") return `${move.cards.map(rankOf).sort()} ${ranksMeant(move).sort()}`;
  if (move.type === "doubled") return `${move.on} ${Boolean(move.open)}`;
  return move.type === "bid" ? move.amount : null;
}

/**
 * A seat's win chance at its own turns, and at the end. Each seat sees other cards, so a line
 * through everybody's turns would jump about where nothing had happened.
 */
export function chancesOf(seat: number, record: GameRecord, review: Review): Chance[] {
  const { history, landlord, winner } = record;
  const turns = review.moves.flatMap(({ win_chance, mark }, step) => {
    const move = history[step];
    const isOwnPlay = move?.seat === seat && isCardMove(move);
    return isOwnPlay && win_chance !== null ? [{ step, chance: win_chance, mark }] : [];
  });
  const hasWon = (winner === "landlord") === (seat === landlord);
  return winner ? [...turns, { step: history.length, chance: Number(hasWon) }] : turns;
}
