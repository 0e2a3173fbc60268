// Cards and plays, in words.

import { isJoker, rankLabel, rankOf } from "./cards";
import { type Combination, classify, isHighest, RANK_LETTERS } from "./combinations";
import { say } from "./words";

export const sayRank = (rank: string) => say.ifKnown(`rank_${rank}`) || rankLabel(rank);

/** As printed on its cards, or a joker's name. */
export const sayRankBriefly = (rank: string) => (isJoker(rank) ? sayRank(rank) : rankLabel(rank));

export const sayKind = (kind: string) => say.ifKnown(`kind_${kind}`);

/** A card of the wild rank is named as wild, with the rank that it is `meant` as. */
export function sayCard(card: string, wild?: string | null, meant = rankOf(card)): string {
  const [rank = "", suit] = card;
  if (isJoker(rank)) return sayRank(rank);
  const name = say("card", { rank: sayRank(rank), suit: say.ifKnown(`suit_${suit}`) });
  if (rank !== wild) return name;
  return say(meant === rank ? "wildCard" : "wildCardAs", { card: name, rank: sayRank(meant) });
}

/** "9", or "5–9" for a chain. */
export function sayBody({ low, length }: Combination): string {
  const ends = new Set([low, low + length - 1]);
  return [...ends].map((rank) => sayRankBriefly(RANK_LETTERS.charAt(rank))).join("–");
}

/** What it takes to beat these cards: "You need a pair above 9." */
export function sayNeeded(cards: string[]): string {
  const play = classify(cards);
  if (!play || play.kind === "rocket") return say("needNothing");
  if (isHighest(play)) return say(play.kind === "bomb" ? "needRocket" : "needBomb");
  const ranks = sayBody(play);
  const values = { kind: sayKind(play.kind).toLowerCase(), ranks, count: cards.length };
  return say(play.length > 1 ? "needChain" : "need", values);
}
