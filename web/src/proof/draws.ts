// What follows from a game's proof. docs/checking-deals.md has the rules, and the engine the same code.

// Not `crypto.subtle`, which a page on plain HTTP does not have.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

export interface SeatProof {
  secret: string;
  entropy: string;
}

/** By seat, with null for a bot. */
export type Proof = (SeatProof | null)[];

const SUITED_RANKS = [..."3456789TJQKA2"];
const SUITED = SUITED_RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
const DECK = [...SUITED, "BJ", "RJ"];
const RANKS_BY_POINT = "A23456789TJQKBR";
const KITTY = 3;
// Dealing goes against the order of play.
const CLOCKWISE = [KITTY, 2, 1, 0];

export const hash = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

export const newEntropy = () => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));

export function dealKey(proof: Proof, redeals = 0): string {
  const people = sortedBy(peopleIn(proof), ({ secret }) => hash(secret));
  let key = hash(people.map(({ secret, entropy }) => `${secret}:${entropy}`).join(":"));
  for (let count = 0; count < redeals; count++) key = hash(`${key}:redeal`);
  return key;
}

/** By seat, each person's commitment, or null for a bot. */
export function drawSeats(proof: Proof): (string | null)[] {
  const commitments = peopleIn(proof).map(({ secret }) => hash(secret));
  const entrants = [...commitments, "bot1", "bot2"].slice(0, 3);
  return draw(dealKey(proof), "seat", entrants).map((one) => (one.startsWith("bot") ? null : one));
}

/** The hands and the kitty are in the order dealt. */
export function drawCards(key: string) {
  const deck = draw(key, "deck", DECK);
  const [cut = ""] = draw(key, "cut", DECK);
  const piles: string[][] = [[], [], [], []];
  let step = RANKS_BY_POINT.indexOf(cut.charAt(0));
  const nextPlace = () => CLOCKWISE[step++ % CLOCKWISE.length] ?? KITTY;
  for (const card of deck) {
    const place = nextPlace();
    piles[place === KITTY && piles[KITTY]?.length === 3 ? nextPlace() : place]?.push(card);
  }
  return { deck, cut, hands: piles.slice(0, KITTY), kitty: piles[KITTY] ?? [] };
}

export const drawWild = (key: string) => draw(key, "wild", SUITED_RANKS)[0];

const peopleIn = (proof: Proof) => proof.flatMap((one) => one ?? []);

const draw = (key: string, name: string, items: string[]) =>
  sortedBy(items, (item) => hash(`${key}:${name}:${item}`));

const sortedBy = <T>(items: T[], hashOf: (item: T) => string) =>
  items
    .map((item) => ({ item, by: hashOf(item) }))
    .sort((a, b) => (a.by < b.by ? -1 : 1))
    .map(({ item }) => item);
