// The player's own game.

import { computed, effect } from "@preact/signals";
import { cue, isPlaying, onCue } from "../game/shown";
import { isUnderWay } from "../game/table";
import { isOnline, request } from "../server/link";
import type { Feature } from "../shell/feature";
import { onWake } from "../shell/timing";
import { attention } from "../shell/title";
import { showSight } from "./Effects";
import { OwnTableScreen } from "./OwnTableScreen";
import {
  choice,
  goFromTable,
  isAtTable,
  ownTable,
  returnToTable,
  takeEvent,
  takeSnapshot,
} from "./ownTable";
import { sayPrompt } from "./prompts";
import { recentPlaysView } from "./RecentPlays";
import { noteBomb } from "./SeatFigure";
import { refusal } from "./turn";
import { say } from "./words";

const HURRY_MS = 5000;

/** From a `welcome` that says `playing` until its `table` has come. */
let isReturning = false;

export const table: Feature = {
  views: [
    {
      name: "table",
      while: () => isAtTable.value,
      Screen: OwnTableScreen,
      table: () => ownTable.value,
      back: goFromTable,
      reopen: returnToTable,
    },
    recentPlaysView,
  ],
  start() {
    onCue(showSight);
    onCue(noteBomb);
    markTurns();
    // Frames that waited while the page slept carry clocks that have run on since.
    onWake(() => isUnderWay(ownTable.value) && request({ type: "sync" }));
    isOnline.subscribe((online) => {
      if (online && refusal.value === "offline") refusal.value = null;
    });
    addEventListener("beforeunload", (event) => {
      if (isPlaying.value && import.meta.env.PROD) event.preventDefault();
    });
  },
  onFrame(frame) {
    if (frame.type === "welcome") {
      isReturning = frame.state === "playing";
    } else if (frame.type === "table") {
      takeSnapshot(frame, isReturning);
      isReturning = false;
    } else if (frame.type === "watchers" && frame.table === ownTable.value?.table) {
      ownTable.value = { ...ownTable.value, watchers: frame.count };
    } else if ("seq" in frame) {
      takeEvent(frame);
    }
  },
  isEngaged: () => isUnderWay(ownTable.value),
  forgetAccount() {
    ownTable.value = null;
  },
};

/** Tells the player when their turn has come, and when it is about to run out. */
function markTurns() {
  const myTurn = computed(
    () => choice.value && `${ownTable.value?.table} ${ownTable.value?.next?.turn}`,
  );
  myTurn.subscribe((turn) => {
    const table = ownTable.value;
    if (turn && table) cue({ type: "turn", prompt: sayPrompt(table) }, table.table);
  });
  effect(() => {
    attention.value = choice.value ? say("turnTitle") : "";
  });
  effect(() => {
    const table = ownTable.value;
    if (!table || !choice.value || !isOnline.value) return;
    const untilHurry = table.deadline - Date.now() - HURRY_MS;
    if (untilHurry <= 0) return;
    const timer = setTimeout(() => cue({ type: "hurry" }, table.table), untilHurry);
    return () => clearTimeout(timer);
  });
}
