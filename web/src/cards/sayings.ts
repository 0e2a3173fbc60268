// Cards and plays, in words.

import { isJoker, rankLabel } from "./cards";
import { classify, isHighest, RANK_LETTERS } from "./combinations";
import { say } from "./words";

export const sayRank = (rank: string) => say.ifKnown(`rank_${rank}`) || rankLabel(rank);

/** As printed on its cards, or a joker's name. */
export const sayRankBriefly = (rank: string) => (isJoker(rank) ? sayRank(rank) : rankLabel(rank));

export const sayKind = (kind: string) => say.ifKnown(`kind_${kind}`);

export function sayCard([rank = "", suit]: string): string {
  if (isJoker(rank)) return sayRank(rank);
  return say("card", { rank: sayRank(rank), suit: say.ifKnown(`suit_${suit}`) });
}

/** What it takes to beat these cards: "You need a pair above 9." */
export function sayNeeded(cards: string[]): string {
  const play = classify(cards);
  if (!play || play.kind === "rocket") return say("needNothing");
  if (isHighest(play)) return say(play.kind === "bomb" ? "needRocket" : "needBomb");
  const ends = new Set([play.low, play.low + play.length - 1]);
  const ranks = [...ends].map((rank) => sayRankBriefly(RANK_LETTERS.charAt(rank))).join("–");
  const values = { kind: sayKind(play.kind).toLowerCase(), ranks, count: cards.length };
  return say(play.length > 1 ? "needChain" : "need", values);
}
