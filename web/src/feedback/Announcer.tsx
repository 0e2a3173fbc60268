// Tells a screen reader what the others see happen.

import { signal } from "@preact/signals";
import { rankMeant, sorted } from "../cards/cards";
import { sayCard, sayKind } from "../cards/sayings";
import { nameOf, sayFewCards, sayMove } from "../game/sayings";
import type { Cue } from "../game/shown";
import { kindAt, myScore, type Table, verdictOf } from "../game/table";
import { signed } from "../language/figures";
import { sayWildRank } from "../wild/sayings";
import { say } from "./words";

const LINES_KEPT = 6;

const lines = signal<{ id: number; words: string }[]>([]);
let linesSaid = 0;

export function announce(cue: Cue, table: Table) {
  const words = describe(cue, table).trim();
  if (words) lines.value = [...lines.value, { id: ++linesSaid, words }].slice(-LINES_KEPT);
}

export const Announcer = () => (
  <div id="announcer" class="unseen" role="log" aria-live="polite">
    {lines.value.map(({ id, words }) => (
      <p key={id}>{words}</p>
    ))}
  </div>
);

function describe(cue: Cue, table: Table): string {
  const sitter = "seat" in cue ? table.seats[cue.seat] : undefined;
  const name = nameOf(sitter);
  switch (cue.type) {
    case "turn":
      return cue.prompt;
    case "hurry":
      return say("saidHurry");
    case "bid":
      return say("saidWords", { name, words: sayMove(table, cue) });
    case "doubled": {
      const hand = sorted(cue.hand ?? [], table.wild).map((card) => sayCard(card, table.wild));
      return `${say("saidWords", { name, words: sayMove(table, cue) })} ${hand.join(", ")}`;
    }
    case "said":
      return say("saidWords", { name, words: cue.words });
    case "landlord":
      return `${say("saidLandlord", { name })} ${cue.wild ? sayWildRank(cue.wild) : ""}`;
    case "passed":
      return say("saidPassed", { name });
    case "played": {
      const each = cue.cards.map((card) => sayCard(card, table.wild, rankMeant(cue, card)));
      const cards = `${sayKind(kindAt(table, cue))}: ${each.join(", ")}`;
      return `${say("saidPlayed", { name, cards })} ${sitter ? sayFewCards(sitter) : ""}`;
    }
    case "finished": {
      const score = myScore(table, cue);
      return `${say(verdictOf(table, cue))} ${score === null ? "" : signed(score)}`;
    }
    default:
      return "";
  }
}
