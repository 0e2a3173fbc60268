// Tells a screen reader what the others see happen.

import { say, sayIfKnown, signed } from "../text/index.js";
import { cardName } from "./cards.js";
import { byId, make } from "./dom.js";
import { verdictOf } from "./result.js";
import { nameOf, warningFor } from "./seats.js";
import { turnPrompt } from "./table.js";

/** @import {Cue, State} from "../state/store.js" */
/** @import {Table} from "../state/table.js" */

const LINES_KEPT = 6;

/** @type {(cue: Cue, state: State) => void} */
export function announce(cue, { table }) {
  const line = table && describe(cue, table);
  if (!line) return;
  const log = byId("announcer");
  log.append(make("p", {}, line));
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** @type {(cue: Cue, table: Table) => string} */
function describe(cue, table) {
  const sitter = "seat" in cue ? table.seats[cue.seat] : undefined;
  const name = sitter ? nameOf(sitter) : "";
  switch (cue.type) {
    case "turn":
      return turnPrompt(table);
    case "hurry":
      return say("saidHurry");
    case "bid":
      return say(cue.amount ? "saidBid" : "saidNoBid", { name, amount: cue.amount });
    case "landlord":
      return say("saidLandlord", { name });
    case "passed":
      return say("saidPassed", { name });
    case "played": {
      const cards = `${sayIfKnown(`kind_${cue.kind}`)}: ${cue.cards.map(cardName).join(", ")}`;
      return `${say("saidPlayed", { name, cards })} ${sitter ? warningFor(sitter) : ""}`.trim();
    }
    case "finished":
      return `${say(verdictOf(table, cue))} ${signed(cue.scores[table.seat] ?? 0)}`;
    default:
      return "";
  }
}
