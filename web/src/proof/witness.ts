// What this browser was promised, sent and shown. It is stored, so that it outlasts a refresh.

import { cardsPlayedIn } from "../game/table";
import type { Frame, Request, TableSnapshot } from "../server/types";
import { recall, remember } from "../shell/storage";
import { newEntropy } from "./draws";
import type { Offer, SeenDeal, SeenGame } from "./verdict";

interface Notes {
  /** For the next deal. */
  next?: { commitment: string; entropy: string };
  offer?: Offer;
  game?: SeenGame;
}

const read = (): Notes => JSON.parse(recall("deal") ?? "{}");
const write = (notes: Notes) => remember("deal", JSON.stringify(notes));

export const forgetNotes = () => remember("deal", null);

export function seenGame(table: string): SeenGame | null {
  const { game } = read();
  return game?.table === table ? game : null;
}

/** Called each time that a request is sent, since the commitment may have changed in between. */
export function withEntropy(request: Request, id: string): Request {
  const { type } = request;
  if (type !== "join" && type !== "practice" && type !== "daily" && type !== "party_ready") {
    return request;
  }
  const notes = read();
  if (!notes.next || (request.type === "party_ready" && !request.on)) return request;
  const isResent = notes.offer?.id === id;
  write({
    ...notes,
    offer: { ...notes.next, id, type, isResent, ledToTable: false },
  });
  return { ...request, entropy: notes.next.entropy };
}

export function witness(frame: Frame) {
  const notes = read();
  const before = JSON.stringify(notes);
  const { offer, game } = notes;
  if (offer && frame.type === "welcome") offer.ledToTable = false;
  else if (offer && frame.type !== "error" && frame.re === offer.id) {
    offer.ledToTable = !offer.isResent;
  }
  if (frame.type === "table" && frame.seat !== null) noteTable(notes, frame, frame.seat);
  if (frame.type === "landlord" && game?.table === frame.table) {
    const [latest] = game.deals.slice(-1);
    if (latest) noteDeal(game, { ...latest, kitty: [...frame.kitty].sort(), wild: frame.wild });
  }
  const commitment = "commitment" in frame && frame.commitment;
  // Only now, so that the server has committed itself without knowing it.
  if (commitment && commitment !== notes.next?.commitment) {
    notes.next = { commitment, entropy: newEntropy() };
  }
  if (JSON.stringify(notes) !== before) write(notes);
}

function noteTable(notes: Notes, frame: TableSnapshot, seat: number) {
  const { table, party, redeals, cut, kitty, wild } = frame;
  if (notes.game?.table !== table) {
    const bots = frame.seats.map(({ bot }) => bot);
    // A tournament seats a player whatever else they have asked for.
    const offer = frame.tournament ? null : (notes.offer ?? null);
    notes.game = { table, offer, seat, bots, party, deals: [] };
    notes.offer = undefined;
  }
  const played = cardsPlayedIn(frame.history.filter((move) => move.seat === seat));
  const taken = (frame.landlord === seat && kitty) || [];
  const hand = [...frame.hand, ...played].filter((card) => !taken.includes(card)).sort();
  noteDeal(notes.game, { redeals, cut, hand, kitty: kitty && [...kitty].sort(), wild });
}

function noteDeal({ deals }: SeenGame, deal: SeenDeal) {
  if (!deals.some((seen) => JSON.stringify(seen) === JSON.stringify(deal))) deals.push(deal);
}
