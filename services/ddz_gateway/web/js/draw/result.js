import { number, say, sayProblem, signed } from "../text/index.js";
import { fan } from "./cards.js";
import { byId, fill, make, setText, show } from "./dom.js";
import { avatar, nameOf, roleOf } from "./seats.js";

/** @import {Outcome} from "../net/frames.js" */
/** @import {State} from "../state/store.js" */
/** @import {Table} from "../state/table.js" */

/** @type {(table: {seat: number}, outcome: Outcome) => "won" | "lost" | "no_bids" | "aborted"} */
export function verdictOf(table, { reason, scores }) {
  if (reason !== "played") return reason;
  return (scores[table.seat] ?? 0) > 0 ? "won" : "lost";
}

/** @type {(state: State, table: Table) => void} */
export function drawResult({ problem, busy, party }, table) {
  const { outcome } = table;
  const opens = outcome !== null && byId("result-layer").hidden;
  show("result-layer", outcome !== null);
  if (!outcome) return;
  const verdict = verdictOf(table, outcome);
  byId("result").dataset.verdict = verdict;
  // A game seen to its end leaves its last play in view for a moment.
  byId("result-layer").classList.toggle("after-pause", table.seq > 0);
  setText(byId("result-title"), say(verdict));
  fill(byId("result-sum"), [table.table], () => sum(table, outcome));
  fill(byId("result-seats"), [table.table], () => rows(table, outcome));
  setText(byId("result-note"), sayProblem(problem) || note(table, outcome));
  byId("result-note").classList.toggle("problem", problem !== null);
  const hasRematch = Boolean(table.party && party);
  show("rematch", hasRematch);
  show("start", !hasRematch);
  show("practice-again", table.practice && !table.party);
  byId("practice-again").toggleAttribute("disabled", busy);
  if (opens) focusOnceShown();
}

/** The controls that had the focus have gone. Not Start, which a stray Enter would press. */
async function focusOnceShown() {
  await Promise.allSettled(
    byId("result-layer")
      .getAnimations()
      .map(({ finished }) => finished),
  );
  byId("result-title").focus();
}

/** @type {(table: Table, outcome: Outcome) => HTMLElement[]} */
function sum({ stake }, { reason, bombs, spring, multiplier }) {
  if (reason !== "played" || stake === null) return [];
  const term = (/** @type {number} */ value, /** @type {string} */ label) =>
    make("span", { class: "term" }, make("b", {}, number(value)), make("small", {}, label));
  const sign = (/** @type {string} */ text) => make("span", { class: "sign" }, text);
  const isCapped = uncapped(bombs, spring) > multiplier;
  return [
    term(stake, say("sumBid")),
    sign("×"),
    term(2 ** bombs, say("sumBombs", { count: bombs })),
    sign("×"),
    term(spring ? 2 : 1, say(spring ?? "sumNoSpring")),
    sign(isCapped ? "→" : "="),
    term(stake * multiplier, say("sumEach")),
  ];
}

/** @type {(bombs: number, spring: string | null) => number} */
const uncapped = (bombs, spring) => 2 ** (bombs + (spring ? 1 : 0));

/** @type {(table: Table, outcome: Outcome) => string} */
function note({ practice, party }, { winner, bombs, spring, multiplier }) {
  if (!winner) return say("noChips");
  const full = uncapped(bombs, spring);
  return [
    say(`winner_${winner}`),
    full > multiplier ? say("capped", { uncapped: full, multiplier }) : "",
    practice ? say(party ? "noChips" : "practiceNoChips") : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(table: Table, outcome: Outcome) => HTMLElement[]} */
function rows(table, { reason, scores, hands }) {
  if (reason === "aborted") return [];
  return table.seats.map((sitter, seat) => {
    const role = roleOf(table, seat);
    const score = scores[seat] ?? 0;
    const hand = hands[seat] ?? [];
    const about = [seat === table.seat && say("you"), role && say(role), sitter.bot && say("bot")];
    return make(
      "li",
      { class: seat === table.seat ? "mine" : "", "data-seat": String(seat) },
      avatar(sitter, role),
      make(
        "span",
        { class: "who" },
        make("bdi", { class: "name" }, nameOf(sitter)),
        make("small", {}, about.filter(Boolean).join(" · ")),
      ),
      hand.length ? fan(hand, false) : make("span", { class: "went-out" }, say("wentOut")),
      make("b", { class: score > 0 ? "score up" : "score" }, signed(score)),
    );
  });
}
