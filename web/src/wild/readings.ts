// What cards may be played as, when one rank is wild. The server judges every play, and a test
// holds this file to the engine.

import { isJoker, type Laid, rankOf, ranksMeant } from "../cards/cards";
import { type Combination, classify, higherBodies, RANK_LETTERS } from "../cards/combinations";

/** Cards, and one combination that they make. */
export interface Reading extends Combination {
  cards: string[];
  as: string;
}

/** From the weakest. The server calls a hard bomb `bomb`. */
export const BOMB_KINDS = ["soft_bomb", "hard_bomb", "pure_bomb", "rocket"] as const;

const SUITED_RANKS = [...RANK_LETTERS].filter((rank) => !isJoker(rank));

export const wildCardsIn = (cards: readonly string[], wild: string) =>
  cards.filter((card) => rankOf(card) === wild);

/** The combination that a play was made as, if it is one. */
export function readingOf(play: Laid, wild: string): Reading | null {
  const ranks = ranksMeant(play);
  const combination = classify(ranks);
  if (!combination) return null;
  const wilds = wildCardsIn(play.cards, wild).length;
  const bomb = wilds === 0 ? "hard_bomb" : wilds === 4 ? "pure_bomb" : "soft_bomb";
  const kind = combination.kind === "bomb" ? bomb : combination.kind;
  return { ...combination, kind, cards: play.cards, as: ranks.join("") };
}

/** -1 for a play that is no bomb. */
const bombClass = ({ kind }: Combination) => (BOMB_KINDS as readonly string[]).indexOf(kind);

export function beats(play: Combination, last: Combination): boolean {
  if (bombClass(play) !== bombClass(last)) return bombClass(play) > bombClass(last);
  return play.kind === last.kind && play.length === last.length && play.low > last.low;
}

/** Each choice of so many ranks, whatever their order: 1,820 for four. */
function standIns(count: number, ranks = SUITED_RANKS): string[][] {
  if (count === 0) return [[]];
  return ranks.flatMap((rank, at) =>
    standIns(count - 1, ranks.slice(at)).map((others) => [rank, ...others]),
  );
}

/**
 * Strongest first. Readings that differ only in a kicker are one: that in which most wild cards
 * stand for themselves.
 */
export function readingsOf(cards: string[], wild: string): Reading[] {
  const wilds = wildCardsIn(cards, wild);
  const choices = wilds.length === cards.length ? [cards.map(rankOf)] : standIns(wilds.length);
  const unchanged = (ranks: string[]) => wildCardsIn(ranks, wild).length;
  const byBody = new Map<string, Reading>();
  for (const ranks of choices.sort((a, b) => unchanged(a) - unchanged(b))) {
    const as = cards.map((card) => ranks[wilds.indexOf(card)] ?? rankOf(card)).join("");
    const reading = readingOf({ cards, as }, wild);
    if (reading) byBody.set(`${reading.kind} ${reading.length} ${reading.low}`, reading);
  }
  const top = ({ low, length }: Reading) => low + length;
  return [...byBody.values()].sort(
    (a, b) => bombClass(b) - bombClass(a) || top(b) - top(a) || b.length - a.length,
  );
}

/** The readings that may be played on the last play, or led. */
export function legalReadings(cards: string[], wild: string, last: Laid | null): Reading[] {
  const toBeat = last && readingOf(last, wild);
  return readingsOf(cards, wild).filter((reading) => !toBeat || beats(reading, toBeat));
}

/** Whether any cards of the hand beat the last play. */
export function canBeatWithWilds(hand: string[], wild: string, last: Laid): boolean {
  const toBeat = readingOf(last, wild);
  if (!toBeat || bombsIn(hand, wild).some((bomb) => beats(bomb, toBeat))) return true;
  if (bombClass(toBeat) >= 0) return false;
  const others = hand.map(rankOf).filter((rank) => rank !== wild);
  // A single, a pair or a trio of wild cards alone stands for itself.
  const mayBeBody = (rank: string) =>
    last.cards.length > 3 || rank === wild || others.includes(rank);
  return standIns(hand.length - others.length).some((ranks) =>
    higherBodies([...others, ...ranks], toBeat).some((low) => mayBeBody(RANK_LETTERS.charAt(low))),
  );
}

/** The rocket, and the strongest bomb of each rank. */
function bombsIn(hand: string[], wild: string): Reading[] {
  const wilds = wildCardsIn(hand, wild);
  const fours = SUITED_RANKS.flatMap((rank) => {
    const held = hand.filter((card) => rankOf(card) === rank);
    const cards = rank === wild ? held : [...held, ...wilds].slice(0, 4);
    return held.length && cards.length === 4 ? [{ cards, as: rank.repeat(4) }] : [];
  });
  const jokers = hand.filter((card) => isJoker(rankOf(card)));
  const rocket = jokers.length === 2 ? [{ cards: jokers }] : [];
  return [...fours, ...rocket].flatMap((play) => readingOf(play, wild) ?? []);
}
