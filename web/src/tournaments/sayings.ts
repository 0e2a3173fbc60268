import { sayWhen } from "./clock";
import type { Listed, Tournament } from "./types";
import { say } from "./words";

/** How far a tournament has got, in a few words. */
export function sayProgress(of: Listed | Tournament): string {
  const { state, round, rounds, starts_at, next_round_at } = of;
  if (state === "open") {
    return starts_at ? say("starts", { when: sayWhen(starts_at) }) : say("awaitsOrganiser");
  }
  if (state !== "running") return say(state);
  if (next_round_at === null) return say("roundOf", { round, rounds });
  return say("roundStarts", { round: round + 1, when: sayWhen(next_round_at) });
}

/** What somebody whose own game is over is waiting for. */
export function sayWait(of: Tournament): string {
  const { state, next_round_at, next_deal_at, tables_playing: count } = of;
  if (state !== "running" || next_round_at !== null) return "";
  if (next_deal_at) return say("nextDeal", { when: sayWhen(next_deal_at) });
  return count ? say(count === 1 ? "oneTablePlaying" : "tablesPlaying", { count }) : "";
}

/** Null until one of the player's deals counts, since all share the first place until then. */
export const rankOf = ({ you }: Tournament) =>
  you?.rounds.some((score) => score !== null) ? you.rank : null;

export function sayPlace(of: Tournament): string {
  const rank = rankOf(of);
  return rank ? say("placeOf", { rank, count: of.entrants }) : "";
}
