import { playsIn } from "../game/table";
import type { Move } from "../server/types";
import { BOMB_KINDS, readingOf } from "./readings";

/** How many bombs of each kind were played, and what they multiply the stakes by before any cap. */
export function bombsPlayed(history: Move[], wild: string) {
  const kinds = playsIn(history).map((play) => readingOf(play, wild)?.kind);
  return BOMB_KINDS.map((kind) => {
    const count = kinds.filter((played) => played === kind).length;
    return { kind, count, times: (kind === "soft_bomb" ? 2 : 4) ** count };
  });
}
