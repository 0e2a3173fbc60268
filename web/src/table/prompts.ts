// The one line in which the table speaks to its player.

import { sayCard, sayNeeded } from "../cards/sayings";
import { hasRobbing, highestBid } from "../game/stakes";
import { cardsToBeat, isOnAutoplay, placeOf, type Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { mustPass } from "./moves";
import { choice } from "./ownTable";
import { movedFor, refusal } from "./turn";
import { say } from "./words";

export function sayNotice(table: Table): string {
  if (isOnAutoplay(table)) return say("autoplayOn");
  if (table.redeals > 0 && table.history.length === 0) {
    return choice.value ? `${say("dealtAgain")} ${sayPrompt(table)}` : say("dealtAgain");
  }
  const cut = table.history.length === 0 && table.phase === "bidding" && table.cut;
  if (choice.value) {
    return cut ? `${say("cutIs", { card: sayCard(cut) })} ${sayPrompt(table)}` : sayPrompt(table);
  }
  if (!cut) return sayMovedFor(table);
  const start = table.deal_start === null ? "kitty" : placeOf(table, table.deal_start);
  return say(`cutTo_${start}`, { card: sayCard(cut) });
}

export function sayPrompt(table: Table): string {
  if (table.phase === "bidding") {
    return say(!hasRobbing(table) ? "yourBid" : highestBid(table) ? "yourRob" : "yourCall");
  }
  if (table.phase === "doubling") {
    return say(table.seat === table.landlord ? "yourDoubleBoth" : "yourDouble");
  }
  if (mustPass.value) return say("nothingBeats");
  return say(cardsToBeat(table) ? "yourTurn" : "yourLead");
}

export function sayMovedFor(table: Table): string {
  const move = movedFor.value;
  if (!move) return "";
  return say(move === "bid" && hasRobbing(table) ? "movedFor_call" : `movedFor_${move}`);
}

export function sayRefusal(table: Table): string {
  const last = cardsToBeat(table);
  if (last && refusal.value === "does_not_beat") return sayNeeded(last);
  if (last && refusal.value === "not_a_combination")
    return say("notOne", { need: sayNeeded(last) });
  return sayProblem(refusal.value);
}

export function sayKeys(table: Table): string {
  if (table.phase === "bidding") return say(hasRobbing(table) ? "keysRobbing" : "keysBidding");
  return say(table.phase === "doubling" ? "keysDoubling" : "keysLine");
}
