// The table's middle: stakes, kitty, counter, notice and controls.

import { choiceOf, openBids } from "../state/moves.js";
import { highestBid, isLead, isOnAutoplay, sorted, unseenCounts } from "../state/table.js";
import { number, say, sayIfKnown, sayProblem } from "../text/index.js";
import { cardBack, cardFace, cardName, rankLabel } from "./cards.js";
import { drawClocks } from "./clock.js";
import { byId, fill, make, setText, show } from "./dom.js";
import { drawHand } from "./hand.js";
import { drawResult } from "./result.js";
import { drawSeats, placeOf } from "./seats.js";

/** @import {State} from "../state/store.js" */
/** @import {Table} from "../state/table.js" */

/** @type {(state: State, table: Table) => void} */
export function drawTable(state, table) {
  document.body.classList.toggle("dealing", state.dealing);
  const stake = table.stake ?? highestBid(table);
  setText(byId("stake"), stake ? number(stake) : "–");
  setText(byId("multiplier"), `×${table.multiplier}`);
  fill(byId("kitty"), [table.kitty], () =>
    table.kitty ? sorted(table.kitty).map((card) => cardFace(card)) : [0, 1, 2].map(cardBack),
  );
  drawCounter(state, table);
  drawSeats(state, table);
  drawHand(state, table);
  drawControls(state, table);
  drawClocks(state);
  setText(byId("notice"), table.outcome ? "" : notice(state, table));
  byId("notice").classList.toggle("problem", state.problem !== null);
  setText(byId("keys"), say(table.phase === "bidding" ? "keysBidding" : "keysLine"));
  drawResult(state, table);
}

/** @type {(state: State, table: Table) => void} */
function drawCounter({ counterOpen, dealing }, table) {
  const counts = unseenCounts(table);
  byId("counter").classList.toggle("closed", !counterOpen || dealing || table.outcome !== null);
  fill(byId("counter"), [counts], () =>
    counts.map(([rank, count]) => {
      const joker = sayIfKnown(`card_${rank}J`);
      const label = joker
        ? make("dt", { "aria-label": joker, title: joker }, "★")
        : make("dt", {}, rankLabel(rank));
      const marks = { "data-rank": rank, "data-count": String(count) };
      return make("div", marks, label, make("dd", {}, String(count)));
    }),
  );
}

/** @type {(state: State, table: Table) => void} */
function drawControls(state, table) {
  const choice = choiceOf(state);
  const bids = [0, ...openBids(state)];
  show("bids", choice === "bid");
  show("plays", choice === "play");
  show("take-back", isOnAutoplay(table) && !table.outcome);
  fill(byId("bids"), [bids], () => bids.map(bidButton));
  byId("pass").toggleAttribute("disabled", isLead(table));
  byId("play").classList.toggle("idle", state.selected.length === 0);
  byId("action").setAttribute("aria-busy", String(state.busy));
}

/** @param {number} amount */
function bidButton(amount) {
  const look = amount ? "button gold" : "button green";
  const label = amount ? say("bid", { amount }) : say("noBid");
  return make("button", { class: look, type: "button", "data-amount": String(amount) }, label);
}

/** @type {(state: State, table: Table) => string} */
function notice(state, table) {
  if (state.problem) return sayProblem(state.problem);
  if (state.passedByHint && !choiceOf(state)) return say("passedByHint");
  if (isOnAutoplay(table)) return say("autoplayOn");
  if (table.phase === "bidding" && table.cut && table.history.length === 0) {
    const toward = /** @type {const} */ ({
      kitty: "cutToKitty",
      mine: "cutToYou",
      left: "cutToLeft",
      right: "cutToRight",
    });
    const start = table.deal_start === null ? "kitty" : placeOf(table, table.deal_start);
    return say(toward[start], { card: cardName(table.cut) });
  }
  return choiceOf(state) ? turnPrompt(table) : "";
}

/** @param {Table} table */
export function turnPrompt(table) {
  return say(table.phase === "bidding" ? "yourBid" : isLead(table) ? "yourLead" : "yourTurn");
}
