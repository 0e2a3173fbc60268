import type { Cue } from "../game/shown";
import { storedSwitch } from "../shell/storage";

/** In milliseconds: on, off, on. */
const PATTERNS: Partial<Record<Cue["type"], number[]>> = { turn: [60], hurry: [80, 80, 80] };

export const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
export const vibrates = storedSwitch("vibration", true);

export function vibrate(cue: Cue) {
  const pattern = PATTERNS[cue.type];
  // Before the first touch, a browser refuses and logs an error.
  const isAllowed = navigator.userActivation?.hasBeenActive !== false;
  if (pattern && vibrates.value && canVibrate && isAllowed) navigator.vibrate(pattern);
}
