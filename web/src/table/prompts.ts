// The one line in which the table speaks to its player.

import { sayCard, sayNeeded } from "../cards/sayings";
import { hasRobbing, highestBid } from "../game/stakes";
import { isOnAutoplay, placeOf, playToBeat, type Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { mayOpenHand, willOpenHand } from "../openhand/offer";
import { readingOf } from "../wild/readings";
import { sayNeededWithWilds, sayReading } from "../wild/sayings";
import { mustPass } from "./moves";
import { choice } from "./ownTable";
import { hinted, movedFor, refusal, selected } from "./turn";
import { say } from "./words";

export function sayNotice(table: Table): string {
  if (isOnAutoplay(table)) return say("autoplayOn");
  if (table.redeals > 0 && table.history.length === 0) {
    return choice.value ? `${say("dealtAgain")} ${sayPrompt(table)}` : say("dealtAgain");
  }
  const reading = table.wild && hinted.value && readingOf(hinted.value, table.wild);
  if (reading) return say("hintIs", { play: sayReading(reading) });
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
    if (mayOpenHand.value) return say(willOpenHand.value ? "yourDoubleOpen" : "yourDoubleOrOpen");
    return say(table.seat === table.landlord ? "yourDoubleBoth" : "yourDouble");
  }
  if (mustPass.value) return say("nothingBeats");
  return say(playToBeat(table) ? "yourTurn" : "yourLead");
}

export function sayMovedFor(table: Table): string {
  const move = movedFor.value;
  if (!move) return "";
  return say(move === "bid" && hasRobbing(table) ? "movedFor_call" : `movedFor_${move}`);
}

export function sayRefusal(table: Table): string {
  const [last, { wild }] = [playToBeat(table), table];
  const need =
    last && (wild ? sayNeededWithWilds(last, wild, selected.value) : sayNeeded(last.cards));
  if (need && refusal.value === "does_not_beat") return need;
  if (need && refusal.value === "not_a_combination") return say("notOne", { need });
  return sayProblem(refusal.value);
}

export function sayKeys(table: Table): string {
  if (table.phase === "bidding") return say(hasRobbing(table) ? "keysRobbing" : "keysBidding");
  if (mayOpenHand.value) return say("keysOpenHand");
  return say(table.phase === "doubling" ? "keysDoubling" : "keysLine");
}
