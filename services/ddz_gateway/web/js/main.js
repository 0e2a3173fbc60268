// Joins the three parts: input calls actions, actions change the state, and the state is drawn.

import { announce } from "./draw/announce.js";
import { drawClocks } from "./draw/clock.js";
import { playEffect } from "./draw/effects.js";
import { drawPage } from "./draw/page.js";
import { listenToButtons } from "./input/buttons.js";
import { listenToHand } from "./input/hand.js";
import { listenToKeys } from "./input/keys.js";
import { playSound, unlockSound } from "./sound.js";
import { begin } from "./state/account.js";
import { followReplayLink } from "./state/replay.js";
import { onChange, onCue, state } from "./state/store.js";

const CLOCK_REDRAW_MS = 200;

onChange(drawPage);
onCue(playEffect);
onCue(playSound);
onCue(announce);
setInterval(() => drawClocks(state), CLOCK_REDRAW_MS);

listenToButtons();
listenToHand();
listenToKeys();
unlockSound();
begin();
followReplayLink();
