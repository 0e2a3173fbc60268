// The player's finished games, a page at a time.

import { signal } from "@preact/signals";
import { call, latestReply } from "../server/http";
import type { ReplyOf } from "../server/types";
import { recall } from "../shell/storage";
import { panel } from "../shell/views";

export const gamesPanel = panel("games");
export const page = latestReply<ReplyOf<"GET /api/me/games">>();
/** Where each page so far began. The last is the one on show. */
export const starts = signal<string[]>([]);

export function showPage(pageStarts: string[]) {
  starts.value = pageStarts;
  page.load(call("GET /api/me/games", { query: { before: pageStarts.slice(-1)[0] ?? "" } }));
}

export function openGames() {
  gamesPanel.open();
  showPage([""]);
}

/** Null where the player is not known to have played. A record does not say whose accounts did. */
export async function mySeatIn(table: string): Promise<number | null> {
  const among = (reply: typeof page.reply.value) =>
    reply?.value?.games.find((game) => game.table === table)?.seat ?? null;
  return (
    among(page.reply.value) ?? (recall("token") ? among(await call("GET /api/me/games")) : null)
  );
}
