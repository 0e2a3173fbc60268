import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dealKey, drawCards, drawSeats, drawWild, hash, type Proof } from "./draws";
import { type Offer, type SeenDeal, verdictOn } from "./verdict";

interface Vector {
  proof: Proof;
  commitments: (string | null)[];
  redeals: number;
  key: string;
  cut: string;
  deck: string;
  hands: string[];
  kitty: string;
  wild: string;
}

const VECTORS: Vector[] = JSON.parse(readFileSync("../tests/engine/deal_vectors.json", "utf8"));

test.each(VECTORS)("the page draws what the engine does from the key $key", (vector) => {
  const { deck, cut, hands, kitty } = drawCards(dealKey(vector.proof, vector.redeals));
  expect({
    ...vector,
    commitments: drawSeats([...vector.proof].reverse()),
    key: dealKey(vector.proof, vector.redeals),
    cut,
    deck: deck.join(" "),
    hands: hands.map((hand) => hand.join(" ")),
    kitty: kitty.join(" "),
    wild: drawWild(vector.key),
  }).toEqual(vector);
});

const PROOF = VECTORS[0]?.proof ?? [];
const [OWN = null, SECOND = null, THIRD = null] = PROOF;

function dealOf(proof: Proof, redeals = 0): SeenDeal {
  const key = dealKey(proof, redeals);
  const { cut, hands, kitty } = drawCards(key);
  return { redeals, cut, hand: hands[0] ?? [], kitty, wild: drawWild(key) ?? null };
}

function verdict(proof: Proof | null, offered: Partial<Offer> = {}, deals = [dealOf(PROOF)]) {
  const promise = { commitment: hash(OWN?.secret ?? ""), entropy: OWN?.entropy ?? "" };
  const offer: Offer = { id: "", type: "join", isResent: false, ledToTable: true, ...promise };
  const game = { table: "t", seat: 0, bots: [false, false, false], party: false, deals };
  return verdictOn({ ...game, offer: { ...offer, ...offered } }, proof, false);
}

test("each way of cheating is named", () => {
  const honest = dealOf(PROOF);
  const other = dealOf(PROOF, 1);
  expect(verdict(PROOF)).toBe("checked");
  expect(verdict(null)).toBe("withheld");
  expect(verdict(PROOF, { commitment: hash("another") })).toBe("secret");
  expect(verdict(PROOF, { entropy: hash("ignored") })).toBe("entropy");
  expect(verdict(PROOF, { type: "practice" })).toBe("people");
  expect(verdict([OWN, THIRD, SECOND])).toBe("seats");
  expect(verdict(PROOF, {}, [{ ...honest, hand: other.hand }])).toBe("cards");
  expect(verdict(PROOF, {}, [{ ...honest, kitty: other.kitty }])).toBe("cards");
  const otherWild = honest.wild === "3" ? "4" : "3";
  expect(verdict(PROOF, {}, [{ ...honest, wild: otherWild }])).toBe("cards");
  expect(verdict(PROOF, {}, [honest, other])).toBe("checked");
  expect(verdict([OWN, THIRD, SECOND], { type: "party_ready" })).toBe("checked");
});

test("nothing is claimed of a game that another device may have asked for, or begun", () => {
  expect(verdict(PROOF, { entropy: hash("ours"), ledToTable: false })).toBe("unchecked");
  expect(verdict(PROOF, {}, [dealOf(PROOF, 1)])).toBe("unchecked");
  expect(verdictOn(null, PROOF, false)).toBe("unchecked");
});
