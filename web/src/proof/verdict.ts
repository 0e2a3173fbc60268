// Compares a game's proof with what this browser was promised, sent and shown.

import { dealKey, drawCards, drawSeats, drawWild, hash, type Proof } from "./draws";

const MOST_REDEALS = 9;

/** A request that may lead to a table. */
export interface Offer {
  id: string;
  type: "join" | "practice" | "daily" | "party_ready";
  commitment: string;
  entropy: string;
  isResent: boolean;
  /**
   * It was accepted, and the socket then lasted until the table came. Otherwise the table may have
   * come of another device's request, and a proof without this offer accuses nobody.
   */
  ledToTable: boolean;
}

export interface SeenDeal {
  redeals: number;
  cut: string;
  /** The 17 cards that were dealt. */
  hand: string[];
  kitty: string[] | null;
  wild: string | null;
}

export interface SeenGame {
  table: string;
  offer: Offer | null;
  seat: number;
  bots: boolean[];
  party: boolean;
  deals: SeenDeal[];
}

export type Mismatch = "withheld" | "secret" | "entropy" | "people" | "seats" | "cards";
export type Verdict = "checked" | "unchecked" | Mismatch;

export const isMismatch = (verdict: Verdict): verdict is Mismatch =>
  verdict !== "checked" && verdict !== "unchecked";

export function verdictOn(game: SeenGame | null, proof: Proof | null, isAborted: boolean): Verdict {
  if (!game?.offer) return "unchecked";
  const { offer, seat, deals } = game;
  const ifOurs = (mismatch: Mismatch) => (offer.ledToTable ? mismatch : "unchecked");
  // A restore calls off games whose secrets were in no backup.
  if (!proof) return isAborted ? "unchecked" : ifOurs("withheld");
  const own = proof[seat];
  if (!own || hash(own.secret) !== offer.commitment) return ifOurs("secret");
  if (own.entropy !== offer.entropy) return ifOurs("entropy");

  // What the player asked for counts, and not what the server says that it gave them.
  const asked = offer.ledToTable ? offer.type : null;
  const isAlone = asked === "practice" || asked === "daily";
  const isBot = (at: number) => (isAlone ? at !== seat : game.bots[at]);
  // With a secret for a bot, the server could choose that last, and so choose the cards.
  if (proof.length !== 3 || proof.some((one, at) => !one !== isBot(at))) return "people";
  const hasFixedSeats = asked ? asked === "party_ready" : game.party;
  const seats = proof.map((one) => one && hash(one.secret));
  if (!hasFixedSeats && String(drawSeats(proof)) !== String(seats)) return "seats";
  if (!deals.every((deal) => isDrawn(deal, seat, proof))) return "cards";
  // Without the first deal, nothing shows that the server did not pick among the redeals.
  return deals.some(({ redeals }) => redeals === 0) ? "checked" : "unchecked";
}

const isDrawn = (deal: SeenDeal, seat: number, proof: Proof) =>
  deal.redeals <= MOST_REDEALS && isDrawnFrom(dealKey(proof, deal.redeals), deal, seat);

export function isDrawnFrom(key: string, { cut, hand, kitty, wild }: SeenDeal, seat: number) {
  if (wild && wild !== drawWild(key)) return false;
  const drawn = drawCards(key);
  const isKitty = !kitty || areSame(kitty, drawn.kitty);
  return cut === drawn.cut && isKitty && areSame(hand, drawn.hands[seat] ?? []);
}

const areSame = (some: string[], others: string[]) =>
  String([...some].sort()) === String([...others].sort());
