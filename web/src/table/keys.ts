// Playing from the keyboard. The hand has the arrow keys.

import { RANKS } from "../cards/cards";
import { isPlaying } from "../game/shown";
import { hasRobbing, openBids } from "../game/stakes";
import type { Table } from "../game/table";
import { switchOpenHand } from "../openhand/offer";
import { isOnTop } from "../shell/views";
import { useEvent } from "../ui/hooks";
import { bid, double, hint, mustPass, pass, pick, play, stepRank } from "./moves";
import { selected } from "./turn";

/** Whether a key is meant for the game, and not for a dialog or the browser. */
export const isForTable = (event: KeyboardEvent) =>
  isPlaying.value &&
  isOnTop("table") &&
  !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);

export function useTableKeys(table: Table) {
  useEvent("keydown", (event) => {
    const act = isForTable(event) && actionFor(event.key.toUpperCase(), table);
    if (!act) return;
    event.preventDefault();
    // A key that is still held from before confirms nothing.
    if (!event.repeat) act();
  });
}

function actionFor(key: string, table: Table): (() => unknown) | null {
  if (key === "H") return hint;
  if (key === "P") return pass;
  if (key === "ESCAPE") return () => pick([]);
  if (key === "ENTER") {
    if (document.activeElement?.matches("button:not(.card)")) return null;
    return mustPass.value && !selected.value.length ? pass : play;
  }
  // For the whole of the bidding, so that a digit cannot change its meaning as the turn arrives.
  if (table.phase === "bidding") {
    const open = openBids(table);
    const amount = (hasRobbing(table) ? open : table.bids)[Number(key) - 1] ?? 0;
    return open.includes(amount) ? () => bid(amount) : null;
  }
  if (key === "O") return switchOpenHand;
  if (table.phase === "doubling") return key === "D" ? () => double(true) : null;
  const rank = key === "0" ? "T" : key;
  return RANKS.includes(rank) ? () => stepRank(rank) : null;
}
