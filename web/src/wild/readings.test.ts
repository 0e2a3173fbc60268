import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { type Laid, rankOf } from "../cards/cards";
import { meantByWildDrag } from "./dragging";
import { canBeatWithWilds, legalReadings, type Reading, readingOf, wildCardsIn } from "./readings";

/** Cards of one rank must stand side by side. */
const cardsOf = (ranks: string) => [...ranks].map((rank, at) => rank + "SHCD"[at % 4]);

test("the page reads wild cards as the engine does", { timeout: 120_000 }, () => {
  const printed = execFileSync("../.venv/bin/python", ["src/wild/engine_cases.py"]);
  const cases: { wild: string; hand: string[]; last: Laid }[] = JSON.parse(String(printed));
  const readings = cases.map(({ wild, hand, last }) => {
    const summary = ({ kind, length, low, as }: Reading) => [
      kind,
      length,
      low,
      wildCardsIn([...as], wild).length,
    ];
    return {
      wild,
      hand,
      last,
      canBeat: canBeatWithWilds(hand, wild, last),
      leads: legalReadings(last.cards, wild, null).map(summary),
      answers: legalReadings(last.cards, wild, last).map(summary),
      ofHand: legalReadings(hand, wild, null).map(summary),
    };
  });

  expect(new Set(cases.map(({ last, wild }) => readingOf(last, wild)?.kind)).size).toBe(16);
  expect(readings).toEqual(cases);
});

test.each([
  ["9997", ["9999", "9997"]],
  ["89TJ7", ["89TJQ", "89TJ7"]],
  ["55667", ["55666", "55665"]],
  ["77", ["77"]],
  ["99997", []],
  ["B7", []],
])("with 7 wild, %s may be led as %j", (held, meant) => {
  expect(legalReadings(cardsOf(held), "7", null).map(({ as }) => as)).toEqual(meant);
});

test.each([
  ["89JQ", "", "789JQ"],
  ["8899JJ", "", "778899JJ"],
  ["3345", "", "3345"],
  ["89TJQQ", "", "89TJQ"],
  ["89JQK", "34567", "789JQ"],
  ["99", "", "99"],
])("with two sevens wild, a drag across %s, against %j, means %s", (ranks, last, meant) => {
  const dragged = cardsOf(ranks);
  const toBeat = last ? { cards: cardsOf(last) } : null;
  const picked = meantByWildDrag(dragged, [...cardsOf("77"), ...dragged], "7", toBeat);
  expect(picked.map(rankOf).sort()).toEqual([...meant].sort());
});
