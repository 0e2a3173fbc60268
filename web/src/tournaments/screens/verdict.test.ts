import { expect, test } from "vitest";
import { drawCards, hash } from "../../proof/draws";
import type { Notes } from "../notes";
import type { Proof } from "../types";
import { verdictOn } from "./verdict";

const { cut, hands, kitty } = drawCards(hash(`${hash("secret:theirs:ours")}:1:2:3`));
const seen = [{ redeals: 0, cut, hand: hands[1] ?? [], kitty, wild: null }];
const notes: Notes = {
  id: "cup",
  commitment: hash("secret"),
  entropy: "ours",
  games: [{ round: 1, deal: 2, number: 3, seat: 1, seen }],
};
const proof: Proof = {
  id: "cup",
  commitment: hash("secret"),
  secret: "secret",
  entropy: ["theirs", "ours", "a latecomer's"],
  rounds: [{ entropies: 2, mix: "not believed" }],
};

test("an honest tournament is checked, and one with no secret accuses nobody", () => {
  expect(verdictOn(notes, proof, false)).toBe("checked");
  expect(verdictOn(notes, { ...proof, secret: null }, false)).toBe("unchecked");
});

test("another secret, a dropped entropy and other cards each fail", () => {
  expect(verdictOn(notes, { ...proof, secret: "another" }, false)).toBe("mismatch");
  expect(verdictOn({ ...notes, commitment: hash("another") }, proof, false)).toBe("replaced");
  expect(verdictOn({ ...notes, entropy: "a latecomer's" }, proof, false)).toBe("mismatch");
  expect(verdictOn(notes, proof, true)).toBe("mismatch");
});
