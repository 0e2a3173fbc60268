import { expect, test } from "vitest";
import type { Round, RoundTable } from "../types";
import { linesOf, tally } from "./compared";

const tableOf = (score: number, index: number) =>
  ({
    number: index + 1,
    games: [{ deal: 1, table: `game ${index + 1}`, scores: [score, 0, 0] }],
  }) as RoundTable;

const tables = [-40, 40, 80, 40].map(tableOf);
const seat = [
  { score: 80, tables: 1, share: 100, table: "game 3" },
  { score: 40, tables: 2, share: 50, table: "game 2" },
  { score: -40, tables: 1, share: 0, table: "game 1" },
];
const yours = tables[3] ?? null;
const round: Round = {
  round: 1,
  count: 4,
  tables,
  yours,
  comparisons: [{ deal: 1, seats: [seat] }],
};

test("each table has a line, the best first and one's own before its equals", () => {
  const lines = linesOf(round, 1, 0);
  expect(lines.map(({ game }) => game)).toEqual(["game 3", "game 4", "game 2", "game 1"]);
  expect(lines.map((line) => tally(lines, line))[1]).toEqual({ worse: 1, same: 1, better: 1 });
});

test("where a round is not read whole, the other tables share a line for each score", () => {
  const lines = linesOf({ ...round, tables: tables.slice(0, 2) }, 1, 0);
  expect(lines.map(({ known }) => Boolean(known))).toEqual([false, true, false, false]);
  expect(lines.reduce((sum, line) => sum + line.tables, 0)).toBe(4);
});
