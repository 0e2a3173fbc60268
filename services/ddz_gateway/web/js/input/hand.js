// Selecting by tap, click and drag. Nothing here can play a card.

import { byId } from "../draw/dom.js";
import { handCards } from "../draw/hand.js";
import { toggle } from "../state/moves.js";

/** @type {{pointer: number, first: HTMLButtonElement, last: HTMLButtonElement} | null} */
let drag = null;

export function listenToHand() {
  const hand = byId("hand");
  hand.addEventListener("pointerdown", (event) => {
    const card = cardUnder(event);
    if (!card || event.button !== 0 || !event.isPrimary) return;
    hand.setPointerCapture(event.pointerId);
    drag = { pointer: event.pointerId, first: card, last: card };
    mark(swept());
  });
  hand.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    drag.last = cardUnder(event) ?? drag.last;
    mark(swept());
  });
  hand.addEventListener("pointerup", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const cards = swept().map((button) => button.dataset.card ?? "");
    endDrag();
    toggle(cards);
  });
  hand.addEventListener("pointercancel", endDrag);
  // A click with no pointer behind it comes from the Space key or a screen reader.
  hand.addEventListener("click", ({ detail, target }) => {
    const card = target instanceof Element && target.closest("button")?.dataset.card;
    if (detail === 0 && card) toggle([card]);
  });
  hand.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {PointerEvent} event */
function cardUnder({ clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  return handCards().find((button) => button.contains(under));
}

function swept() {
  const cards = handCards();
  const ends = drag ? [cards.indexOf(drag.first), cards.indexOf(drag.last)] : [-1];
  // Autoplay or the clock may have played a card from under the finger.
  return ends.includes(-1) ? [] : cards.slice(Math.min(...ends), Math.max(...ends) + 1);
}

/** @param {HTMLButtonElement[]} cards */
function mark(cards) {
  for (const button of handCards()) button.classList.toggle("swept", cards.includes(button));
}

function endDrag() {
  drag = null;
  mark([]);
}
