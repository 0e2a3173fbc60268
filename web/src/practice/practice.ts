import { signal } from "@preact/signals";
import { MODES } from "../rooms/rooms";
import { refusalIn, request } from "../server/link";
import type { Mode, Request } from "../server/types";
import { problem } from "../shell/messages";
import { preference } from "../shell/storage";

export const LEVELS = ["easy", "fast", "strong"] as const;

export const level = preference("level", LEVELS, "fast");
export const mode = preference("mode", MODES, "classic");
export const isStarting = signal(false);

/** Without a mode, it is the room's own. */
export const practise = (room: string, mode?: Mode) =>
  sitWithBots({ type: "practice", room, mode, level: level.value });

export async function sitWithBots(asked: Request) {
  if (isStarting.value) return;
  isStarting.value = true;
  problem.value = null;
  const refusal = refusalIn(await request(asked));
  isStarting.value = false;
  // Its `table` is on the way.
  if (refusal !== "already_seated") problem.value = refusal;
}
