// Selecting by tap, click and drag.

import { useSignal } from "@preact/signals";
import { sweep } from "./moves";

// A drag keeps to its row until it has gone this share of the way to the other.
const ROW_CHANGE = 0.75;

interface Drag {
  pointer: number;
  y: number;
  first: HTMLElement;
  last: HTMLElement;
}

type HandEvent = PointerEvent & { currentTarget: HTMLElement };

/** The cards under the finger so far, and the handlers for the element that holds `cards`. */
export function useDrag(cards: string[]) {
  const drag = useSignal<Drag | null>(null);

  function swept(): string[] {
    const { first, last } = drag.value ?? {};
    const ends = [first, last].map((end) => cards.indexOf(end?.dataset.card ?? ""));
    // Autoplay or the clock may have played a card from under the finger.
    return ends.includes(-1) ? [] : cards.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  const handlers = {
    onPointerDown({ target, currentTarget, button, isPrimary, pointerId, clientY }: HandEvent) {
      if (!(target instanceof HTMLButtonElement) || button !== 0 || !isPrimary) return;
      currentTarget.setPointerCapture(pointerId);
      drag.value = { pointer: pointerId, y: clientY, first: target, last: target };
    },
    onPointerMove(event: HandEvent) {
      if (drag.value?.pointer !== event.pointerId) return;
      const last = cardReached(drag.value, event);
      if (last && last !== drag.value.last) drag.value = { ...drag.value, last };
    },
    onPointerUp({ pointerId }: HandEvent) {
      if (drag.value?.pointer !== pointerId) return;
      sweep(swept());
      drag.value = null;
    },
    // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    onTouchMove: (event: TouchEvent) => event.preventDefault(),
    onPointerCancel() {
      drag.value = null;
    },
  };
  return { swept: swept(), handlers };
}

function cardReached({ first, y }: Drag, { currentTarget, clientX, clientY }: HandEvent) {
  const all = [...currentTarget.querySelectorAll("button")];
  // Offsets, unlike boxes, do not move when a card is lifted.
  const drop = (card: HTMLElement) => card.offsetTop - first.offsetTop;
  const otherRow = all.filter((card) => drop(card) && (clientY - y) / drop(card) > ROW_CHANGE);
  const row = otherRow.length ? otherRow : all.filter((card) => !drop(card));
  return row.filter((card) => card.getBoundingClientRect().left <= clientX).pop() ?? row[0];
}
