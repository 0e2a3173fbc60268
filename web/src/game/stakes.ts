// What a game is played for, in any mode, as the page explains it. The server does the paying.

import type { TableSnapshot } from "../server/types";

/** What a table and a game's record both say. */
export type Deal = Pick<
  TableSnapshot,
  "bids" | "mode" | "cap" | "landlord" | "stake" | "multiplier" | "history" | "wild"
>;

type History = Pick<Deal, "history">;

/** Whether players call, rob and double, in place of choosing among the room's bids. */
export const hasRobbing = ({ mode }: Pick<Deal, "mode">) => mode === "rob" || mode === "wild";

export const highestBid = ({ history }: History) =>
  Math.max(0, ...history.map((move) => (move.type === "bid" ? move.amount : 0)));

/** The amounts that the next bidder may say, besides passing. */
export function openBids(game: Deal): number[] {
  const highest = highestBid(game);
  if (hasRobbing(game)) return highest ? [2 * highest] : game.bids;
  return game.bids.filter((bid) => bid > highest);
}

/** Players count a rob as a doubling of the base stake, and not as a higher bid. */
export const baseStake = (game: Deal) =>
  hasRobbing(game) ? (game.bids[0] ?? 0) : (game.stake ?? highestBid(game));

export function robsMade(game: Deal): number {
  const calls = game.history.filter((move) => move.type === "bid" && move.amount > 0);
  return hasRobbing(game) ? Math.max(0, calls.length - 1) : 0;
}

export const hasDoubled = ({ history }: History, seat: number | null) =>
  history.some((move) => move.type === "doubled" && move.on && move.seat === seat);

/** Whether the landlord has shown the hand, which doubles the stakes with both peasants. */
export const isHandOpen = ({ history }: History) =>
  history.some((move) => move.type === "doubled" && move.open);

export const peasantsOf = ({ landlord }: Deal) => [0, 1, 2].filter((seat) => seat !== landlord);

/** 1, 2 or 4: what the doubles come to between a peasant and the landlord. */
export const doublesOf = (game: Deal, peasant: number) =>
  2 ** [peasant, game.landlord].filter((seat) => hasDoubled(game, seat)).length;

/** All that multiplies a peasant's stake, but for bombs and a spring. */
export const raisesOf = (game: Deal, peasant: number) =>
  2 ** robsMade(game) * doublesOf(game, peasant) * (isHandOpen(game) ? 2 : 1);

/** How many times the base stake a peasant stands to win or pay. */
export const multiplierOf = (game: Deal, peasant: number) =>
  Math.min(raisesOf(game, peasant) * game.multiplier, game.cap ?? Infinity);

/** A peasant's multiplier where the other's differs, so that it has to be shown beside them. */
export function ownMultiplierOf(game: Deal, seat: number): number | null {
  const figures = new Set(peasantsOf(game).map((peasant) => multiplierOf(game, peasant)));
  return figures.size > 1 && seat !== game.landlord ? multiplierOf(game, seat) : null;
}
