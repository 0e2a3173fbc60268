// Plays with wild cards, in words.

import { type Laid, rankOf, ranksMeant } from "../cards/cards";
import { isHighest } from "../cards/combinations";
import { sayBody, sayKind, sayNeeded, sayRank } from "../cards/sayings";
import { type Reading, readingOf } from "./readings";
import { say } from "./words";

export const sayWildRank = (wild: string) => say("wildIs", { rank: sayRank(wild) });

/** "Straight 8–Q" */
export const sayReading = (reading: Reading) =>
  reading.kind === "rocket" || reading.kind === "pure_bomb"
    ? sayKind(reading.kind)
    : `${sayKind(reading.kind)} ${sayBody(reading)}`;

/** What it takes to beat the last play, and why the wild cards that were tried did not. */
export function sayNeededWithWilds(last: Laid, wild: string, tried: string[]): string {
  const play = readingOf(last, wild);
  if (play?.kind === "pure_bomb") return say("needRocket");
  if (play?.kind === "soft_bomb" || play?.kind === "hard_bomb") {
    const key = `need_${play.kind}${isHighest(play) ? "_highest" : ""}` as const;
    return say(key, { rank: sayBody(play) });
  }
  const areAlone = tried.length === last.cards.length && tried.every((c) => rankOf(c) === wild);
  return areAlone && play?.kind !== "rocket" ? say("wildsAlone") : sayNeeded(ranksMeant(last));
}
