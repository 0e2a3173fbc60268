import { sorted } from "../state/table.js";
import { say, sayIfKnown } from "../text/index.js";
import { make } from "./dom.js";

/** @param {string} rank */
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} card */
export function cardName(card) {
  const [rank = "", suit = ""] = card;
  if (suit === "J") return sayIfKnown(`card_${card}`);
  return say("card", {
    rank: sayIfKnown(`rank_${rank}`) || rankLabel(rank),
    suit: sayIfKnown(`suit_${suit}`),
  });
}

/** @type {(card: string, tag?: "span" | "button") => HTMLElement} */
export function cardFace(card, tag = "span") {
  const [rank = "", suit = ""] = card;
  const kind = tag === "button" ? { type: "button" } : { role: "img" };
  const face = make(
    tag,
    { class: "card", "data-card": card, "data-rank": rank, "data-suit": suit },
    make("span", { class: "rank" }, suit === "J" ? "JOKER" : rankLabel(rank)),
    make("span", { class: "suit" }),
    make("span", { class: "picture" }),
  );
  for (const entry of Object.entries({ ...kind, "aria-label": cardName(card) })) {
    face.setAttribute(...entry);
  }
  return face;
}

export const cardBack = () =>
  make("span", { class: "card back", role: "img", "aria-label": say("faceDown") });

/** Overlapping cards, with the larger groups first so that a trio comes before its kicker. */
export function fan(/** @type {string[]} */ cards, byGroup = true) {
  const size = (/** @type {string} */ card) => cards.filter((other) => other[0] === card[0]).length;
  const ordered = sorted(cards).sort((a, b) => (byGroup ? size(b) - size(a) : 0));
  return make("span", { class: "fan" }, ...ordered.map((card) => cardFace(card)));
}
