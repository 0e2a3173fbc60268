import { expect, test } from "vitest";
import type { Move, TableEvent, TableSnapshot } from "../server/types";
import { sayMultiplier } from "./sayings";
import { openBids, ownMultiplierOf } from "./stakes";
import { afterEvent, fromSnapshot, moveBefore, playToBeat, tricksOf, unseenCounts } from "./table";

function tableWith(fields: Partial<TableSnapshot>) {
  const sitter = { name: "", bot: false, avatar: 0, online: true, autoplay: false, cards_left: 17 };
  const usual = {
    seat: 0,
    seats: [sitter, sitter, sitter],
    mode: "classic",
    bids: [10, 20],
    multiplier: 1,
  };
  const empty = { hand: [], history: [], landlord: null, cap: null, next: null };
  return fromSnapshot({ ...usual, ...empty, ...fields } as TableSnapshot, 0);
}

const played = (seat: number, ...cards: string[]) => ({ type: "played", seat, cards }) as Move;
const passed = (seat: number) => ({ type: "passed", seat }) as Move;
const bid = (seat: number, amount: number) => ({ type: "bid", seat, amount }) as Move;
const doubled = (seat: number, on: boolean) => ({ type: "doubled", seat, on }) as Move;

test("the landlord takes the kitty, and a play leaves the hand and the counter", () => {
  const next = { turn: 3, seat: 0, ms_left: 30_000 };
  const chosen = { type: "landlord", seat: 0, stake: 20, kitty: ["3D", "KD", "RJ"], next };
  const table = afterEvent(tableWith({ hand: ["3S"] }), chosen as TableEvent, 1000);
  expect(table).toMatchObject({
    phase: "playing",
    hand: ["3S", "3D", "KD", "RJ"],
    deadline: 31_000,
  });

  const after = afterEvent(table, played(0, "3S", "3D") as TableEvent, 2000);
  expect([after.hand, after.seats[0]?.cards_left]).toEqual([["KD", "RJ"], 18]);
  expect(Object.fromEntries(unseenCounts(after))).toMatchObject({ 3: 2, K: 3, R: 0, B: 1, 4: 4 });
});

test("two passes end a trick and give the lead back", () => {
  const history = [bid(0, 20), played(0, "3S"), passed(1), played(2, "4S"), passed(0), passed(1)];
  expect(playToBeat(tableWith({ history: history.slice(0, -1) }))?.cards).toEqual(["4S"]);
  expect(playToBeat(tableWith({ history }))).toBeNull();
  expect(tricksOf(tableWith({ history }))).toEqual([history.slice(1), []]);
});

test("bids are swept away once there is a landlord", () => {
  const history = [bid(0, 10), bid(1, 20)];
  expect(moveBefore(tableWith({ history }), 0)).toBe(history[0]);
  expect(moveBefore(tableWith({ history, landlord: 1 }), 0)).toBeUndefined();
});

test("a bid must be higher, and a rob is twice the stake", () => {
  expect(openBids(tableWith({ history: [bid(0, 10)] }))).toEqual([20]);
  expect(
    openBids(tableWith({ mode: "rob", bids: [10], history: [bid(0, 10), bid(1, 20)] })),
  ).toEqual([40]);
});

test.each([0, 1, 2])("landlord %i reads the multipliers as the peasants sit", (landlord) => {
  const [right, left] = [(landlord + 1) % 3, (landlord + 2) % 3];
  const history = [bid(landlord, 10), doubled(right, true), doubled(left, false)];
  const table = tableWith({ mode: "rob", bids: [10], landlord, seat: landlord, history });
  expect(sayMultiplier(table)).toBe("×1/2");
  expect([left, landlord, right].map((seat) => ownMultiplierOf(table, seat))).toEqual([1, null, 2]);
  expect(sayMultiplier({ ...table, seat: right })).toBe("×2");
});

test("an open hand doubles the multiplier, leaves the counter, and loses what is played", () => {
  const before = tableWith({ mode: "wild", wild: "7", bids: [10], landlord: 1, hand: ["3S"] });
  const opened = { ...doubled(1, false), open: true, hand: ["7S", "7H", "3D"] };
  const table = afterEvent(before, opened as TableEvent, 0);
  expect(sayMultiplier(table)).toBe("×2");

  const play = { ...played(1, "7S", "3D"), as: "33" };
  const after = afterEvent(table, play as TableEvent, 0);
  expect(after.shown).toEqual(["7H"]);
  expect(unseenCounts(after)).toEqual(unseenCounts(table));
  expect(unseenCounts(after)[0]).toEqual(["7", 2]);
  expect(Object.fromEntries(unseenCounts(after))).toMatchObject({ 3: 2 });
});
