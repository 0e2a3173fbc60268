import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { rankOf } from "./cards";
import { canBeat, classify, meantByDrag } from "./combinations";

const cardsOf = (ranks: string) => [...ranks].map((rank, at) => rank + "SHCD"[at % 4]);

test("the page reads cards as the engine does", { timeout: 60_000 }, () => {
  const printed = execFileSync("../.venv/bin/python", ["src/cards/engine_cases.py"]);
  const cases: { hand: string[]; last: string[]; lastKind: string }[] = JSON.parse(String(printed));
  const readings = cases.map(({ hand, last }) => ({
    hand,
    last,
    beats: canBeat(hand, last),
    handKind: classify(hand)?.kind ?? null,
    lastKind: classify(last)?.kind ?? null,
  }));

  expect(new Set(cases.map(({ lastKind }) => lastKind)).size).toBe(14);
  expect(readings).toEqual(cases);
});

test.each([
  ["3345567", "", "34567"],
  ["3344556K", "", "334455"],
  ["3334445", "", "333444"],
  ["33344457", "", "33344457"],
  ["JQKA2", "", "JQKA2"],
  ["3456789", "34567", "45678"],
  ["44556678", "334455", "445566"],
])("a drag across %s, against %j, means %s", (dragged, last, meant) => {
  expect(
    meantByDrag(cardsOf(dragged), last ? cardsOf(last) : null)
      .map(rankOf)
      .join(""),
  ).toBe(meant);
});
