import { expect, test } from "vitest";
import type { Room } from "../server/types";
import { quickRoom } from "./quickRoom";

const ENTRIES = { low: 96, middle: 640, high: 3200, top: 12_800, rob: 1280 };

function choose(balance: number, counts: Record<string, Partial<Room>> = {}) {
  const rooms = Object.entries(ENTRIES).map(([id, min_balance]) => {
    const mode = id === "rob" ? "rob" : "classic";
    return { id, mode, min_balance, waiting: 0, playing: 0, ...counts[id] } as Room;
  });
  return quickRoom(rooms, balance)?.id;
}

test("with nobody about, it is the highest classic stakes that could be lost four times", () => {
  expect([10_000, 1000, 100, 95].map((balance) => choose(balance))).toEqual([
    "middle",
    "low",
    "low",
    undefined,
  ]);
});

test("people waiting count before people playing", () => {
  expect(choose(10_000, { low: { playing: 3 } })).toBe("low");
  expect(choose(10_000, { low: { playing: 3 }, middle: { waiting: 1 } })).toBe("middle");
  expect(choose(10_000, { high: { waiting: 1, playing: 30 } })).toBe("middle");
});

test("any room that the player may enter, and would be the third in, comes first", () => {
  expect(choose(10_000, { high: { waiting: 2 }, low: { waiting: 1 } })).toBe("high");
  expect(choose(10_000, { rob: { waiting: 2 } })).toBe("rob");
  expect(choose(10_000, { high: { waiting: 2 }, low: { waiting: 2 } })).toBe("low");
  expect(choose(10_000, { top: { waiting: 2 } })).toBe("middle");
});
