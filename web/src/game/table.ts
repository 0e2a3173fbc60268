// A table as one seat or a watcher knows it: pure functions of the server's frames.

import { isJoker, rankOf, ranksInOrder } from "../cards/cards";
import type { GameRecord, Move, Outcome, TableEvent, TableSnapshot } from "../server/types";
import { hasRobbing } from "./stakes";

export interface Table extends Omit<TableSnapshot, "type" | "cut" | "level" | "commitment"> {
  cut: string | null;
  /** When the present turn runs out, by this device's clock. */
  deadline: number;
  outcome: Outcome | null;
  watchers: number;
}

export type Side = "landlord" | "peasant";
export type Place = "mine" | "right" | "left";

export function fromSnapshot(frame: TableSnapshot, now: number): Table {
  return { ...frame, deadline: now + (frame.next?.ms_left ?? 0), outcome: null, watchers: 0 };
}

export function fromRecord(record: GameRecord, seat: number | null): Table {
  return {
    ...record,
    seq: 0,
    seat,
    seats: record.hands.map((hand, index) => ({
      ...(record.seats[index] ?? { name: "", bot: false, avatar: 0 }),
      online: true,
      autoplay: false,
      cards_left: hand.length,
    })),
    hand: seat === null ? [] : (record.hands[seat] ?? []),
    open_hand: false,
    shown: null,
    deal_start: null,
    phase: "finished",
    next: null,
    deadline: 0,
    outcome: record,
    watchers: 0,
  };
}

export function afterEvent(before: Table, event: TableEvent, now: number): Table {
  const deadline = now + (event.next?.ms_left ?? 0);
  const table = { ...before, seq: event.seq, next: event.next, deadline };
  switch (event.type) {
    case "bid":
    case "passed":
      return { ...table, history: [...table.history, event] };
    case "doubled": {
      const phase = event.seat === table.landlord ? "playing" : "doubling";
      return { ...table, phase, shown: event.hand ?? null, history: [...table.history, event] };
    }
    case "played":
      return {
        ...table,
        history: [...table.history, event],
        multiplier: event.multiplier,
        hand: table.hand.filter((card) => !event.cards.includes(card)),
        shown: table.shown?.filter((card) => !event.cards.includes(card)) ?? null,
        seats: withCards(table, event.seat, -event.cards.length),
      };
    case "landlord":
      return {
        ...table,
        phase: hasRobbing(table) ? "doubling" : "playing",
        landlord: event.seat,
        stake: event.stake,
        kitty: event.kitty,
        wild: event.wild,
        hand: event.seat === table.seat ? [...table.hand, ...event.kitty] : table.hand,
        seats: withCards(table, event.seat, event.kitty.length),
      };
    case "seat": {
      const { online, autoplay } = event;
      const seats = table.seats.map((sitter, seat) =>
        seat === event.seat ? { ...sitter, online, autoplay } : sitter,
      );
      return { ...table, seats };
    }
    case "finished":
      return { ...table, phase: "finished", multiplier: event.multiplier, outcome: event };
    default:
      return table;
  }
}

function withCards(table: Table, seat: number, change: number) {
  return table.seats.map((sitter, index) =>
    index === seat ? { ...sitter, cards_left: sitter.cards_left + change } : sitter,
  );
}

export const isUnderWay = (table: Table | null | undefined) => Boolean(table && !table.outcome);

export const isMyTurn = (table: Table) => table.next?.seat === table.seat;

export const isOnAutoplay = (table: Table) =>
  table.seats.some((sitter, seat) => seat === table.seat && sitter.autoplay);

/** Practice with two bots, as against friends' and tournaments' games, which move no chips either. */
export const isPractice = (game: Pick<Table, "practice" | "party" | "tournament">) =>
  game.practice && !game.party && !game.tournament;

/** A deal of the daily challenge, which is also practice. */
export const isDaily = (game: { room: string }) => game.room === "@daily";

export function sideOf({ landlord }: Pick<Table, "landlord">, seat: number): Side | null {
  if (landlord === null) return null;
  return seat === landlord ? "landlord" : "peasant";
}

/** The next player sits on the right. A watcher looks on from behind seat 0. */
export function placeOf(table: Pick<Table, "seat">, seat: number): Place {
  const nearest = table.seat ?? 0;
  if (seat === nearest) return "mine";
  return seat === (nearest + 1) % 3 ? "right" : "left";
}

/** A play or a pass, as against a bid or a double. */
export const isCardMove = ({ type }: Move) => type === "played" || type === "passed";

export const playsIn = (moves: Move[]) => moves.filter((move) => move.type === "played");

export const cardsPlayedIn = (moves: Move[]) => playsIn(moves).flatMap(({ cards }) => cards);

/** The play that the next player must beat, or none when they lead. */
export const playToBeat = ({ history }: Table) => playsIn(history.slice(-2)).pop() ?? null;

/** Beside the wild mode's other bombs, what the server calls `bomb` is a hard one. */
export const kindAt = ({ wild }: Table, { kind }: { kind: string }) =>
  wild && kind === "bomb" ? "hard_bomb" : kind;

export const isBomb = (kind: string) => kind === "rocket" || kind.endsWith("bomb");

/** The plays and passes so far, split after every two passes. */
export function tricksOf({ history }: Table): Move[][] {
  let trick: Move[] = [];
  const tricks = [trick];
  for (const move of history.filter(isCardMove)) {
    trick.push(move);
    if (playsIn(trick.slice(-2)).length > 0) continue;
    trick = [];
    tricks.push(trick);
  }
  return tricks;
}

/** What a seat did in the last round of these moves. */
export const latestMoveOf = (moves: Move[], seat: number) =>
  moves
    .slice(-3)
    .filter((move) => move.seat === seat)
    .pop();

/** What to show in front of a seat. */
export function moveBefore(table: Table, seat: number): Move | undefined {
  const move = latestMoveOf(table.history, seat);
  const isOver =
    (move?.type === "bid" && table.landlord !== null) ||
    (move?.type === "doubled" && table.history.some(isCardMove));
  return isOver || table.next?.seat === seat ? undefined : move;
}

/** How many of each rank are in no hand that this seat sees, and in no play. So the kitty counts. */
export function unseenCounts(table: Table): [rank: string, count: number][] {
  const inHands = new Set([...table.hand, ...(table.shown ?? [])]);
  const seen = [...inHands, ...cardsPlayedIn(table.history)];
  return ranksInOrder(table.wild).map((rank) => {
    const inDeck = isJoker(rank) ? 1 : 4;
    return [rank, inDeck - seen.filter((card) => rankOf(card) === rank).length];
  });
}

export function verdictOf(
  game: Pick<Table, "seat" | "mode">,
  { reason, winner, scores }: Pick<Outcome, "reason" | "winner" | "scores">,
) {
  if (reason === "no_bids" && hasRobbing(game)) return "no_calls";
  if (reason !== "played") return reason;
  if (game.seat === null) return winner === "landlord" ? "landlord_won" : "peasants_won";
  return (scores[game.seat] ?? 0) > 0 ? "won" : "lost";
}

/** Null for a watcher. */
export const myScore = ({ seat }: Table, { scores }: Outcome) =>
  seat === null ? null : (scores[seat] ?? 0);
