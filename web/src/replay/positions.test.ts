import { expect, test } from "vitest";
import type { GameRecord } from "../server/types";
import { chancesOf, handAt, type Review } from "./positions";

const record = {
  landlord: 0,
  winner: "landlord",
  kitty: ["RJ"],
  hands: [[], ["4S"], ["5S"]],
  history: [
    { type: "bid", seat: 0, amount: 20 },
    { type: "played", seat: 0, cards: ["RJ"] },
    { type: "passed", seat: 1 },
    { type: "passed", seat: 2 },
    { type: "played", seat: 0, cards: ["3S"] },
  ],
} as unknown as GameRecord;

test("a hand is worked back from the end, and gains the kitty after the bidding", () => {
  expect([0, 1, 2, 5].map((step) => handAt(record, step, 0))).toEqual([
    ["3S"],
    ["RJ", "3S"],
    ["3S"],
    [],
  ]);
});

test("a seat's chances are those at its own plays, and end with the result", () => {
  const review = { moves: record.history.map((_, step) => ({ win_chance: step / 10 })) } as Review;
  const pointsOf = (seat: number) =>
    chancesOf(seat, record, review).map(({ step, chance }) => [step, chance]);
  expect(pointsOf(0)).toEqual([
    [1, 0.1],
    [4, 0.4],
    [5, 1],
  ]);
  expect(pointsOf(1)).toEqual([
    [2, 0.2],
    [5, 0],
  ]);
});
