// Players, bids, doubles and multipliers, in the words of the game's mode.

import { number } from "../language/figures";
import type { Move, Person, SeatInfo } from "../server/types";
import { type Deal, hasRobbing, highestBid, multiplierOf, peasantsOf } from "./stakes";
import { placeOf } from "./table";
import { say } from "./words";

type SpokenMove = Exclude<Move, { type: "played" }>;

const LEFT_TO_RIGHT = ["left", "mine", "right"];

/** The server writes the names of bots and of deleted accounts in English. */
export function nameOf(person: Person | undefined): string {
  if (person?.name === "(deleted)") return say("deleted");
  if (person?.bot && person.name === "Par") return say("par");
  return person?.bot ? person.name.replace(/^Bot\b/, say("bot")) : (person?.name ?? "");
}

/** A bid's words depend on those before it. `step` is its place, if it is not in the history. */
export function sayMove(game: Deal, move: SpokenMove, step = game.history.indexOf(move)): string {
  if (move.type === "passed") return say("pass");
  if (move.type === "doubled" && move.open) return say(move.on ? "openAndDouble" : "openHand");
  if (move.type === "doubled") return say(move.on ? "double" : "noDouble");
  if (!hasRobbing(game)) return say(move.amount ? "bid" : "noBid", { amount: move.amount });
  if (highestBid({ history: game.history.slice(0, step) }))
    return say(move.amount ? "rob" : "noRob");
  return say(move.amount ? "call" : "noCall");
}

/** Nothing for the classic mode, which goes without saying. */
export const sayMode = ({ mode }: Pick<Deal, "mode">) =>
  mode === "classic" ? "" : say.ifKnown(`mode_${mode}`);

/** Whether a move raises the stakes. */
export const isBold = (move: Move) =>
  "amount" in move ? move.amount > 0 : "on" in move && (move.on || Boolean(move.open));

/** One figure, or "4/8" where they differ. */
export const sayEach = (figures: number[]) => [...new Set(figures)].map(number).join("/");

/** A peasant's own. For anybody else, both peasants', as they sit from left to right. */
export function sayMultiplier(table: Deal & { seat: number | null }): string {
  const { seat, landlord } = table;
  const across = (peasant: number) => LEFT_TO_RIGHT.indexOf(placeOf(table, peasant));
  const peasants = seat === null || seat === landlord ? peasantsOf(table) : [seat];
  peasants.sort((a, b) => across(a) - across(b));
  return `×${sayEach(peasants.map((peasant) => multiplierOf(table, peasant)))}`;
}

export function sayFewCards({ cards_left }: SeatInfo): string {
  return cards_left === 1 ? say("lastCard") : cards_left === 2 ? say("lastTwo") : "";
}
