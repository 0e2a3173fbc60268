// What taps and keys do, or must not do, on every screen.

import { goBack, topView } from "./views";

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

let lastTap = { at: -Infinity, x: 0, y: 0, view: topView.value, once: false };

export function guardInput() {
  addEventListener("click", ignoreDoubleTap, { capture: true });
  addEventListener("click", giveUpFocus);
  addEventListener("keydown", ignoreHeldKey, { capture: true });
  addEventListener("keydown", escapeFromPanel);
}

/**
 * The second tap of a double tap must not press whatever the first has brought under the finger.
 * A button that undoes itself, or gives way to others in the same view, has `data-once`.
 */
function ignoreDoubleTap(event: MouseEvent) {
  const { detail, timeStamp: at, clientX: x, clientY: y, target } = event;
  if (detail === 0 || !(target instanceof Element)) return; // A key or a screen reader.
  const view = topView.value;
  // Safari on a phone does not count taps in `detail`.
  const isSecond = detail > 1 || at - lastTap.at < DOUBLE_TAP_MS;
  const isSameSpot = Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT_PX;
  // An X costs nothing, and lies where the top bar's buttons do: a quick hand may well mean it.
  const isX = target.matches(".close");
  if (isSecond && isSameSpot && !isX && (lastTap.once || view !== lastTap.view)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastTap = { at, x, y, view, once: target.closest("[data-once]") !== null };
  }
}

/** A button pressed with the mouse gives up the focus, so that Enter still means Play. */
function giveUpFocus({ detail }: MouseEvent) {
  const focused = document.activeElement;
  if (detail > 0 && focused instanceof HTMLElement && focused.matches("#app button")) {
    focused.blur();
  }
}

/** A key that is held down must not go on to press whatever has taken the focus since. */
function ignoreHeldKey(event: KeyboardEvent) {
  const isOnButton = event.target instanceof HTMLButtonElement;
  const presses = ["Enter", "Escape"].includes(event.key) || (event.key === " " && isOnButton);
  if (!event.repeat || !presses) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A dialog hears of Esc from the browser. */
function escapeFromPanel(event: KeyboardEvent) {
  const view = topView.value;
  if (event.key !== "Escape" || !view?.close || view.Dialog) return;
  event.preventDefault();
  goBack();
}
