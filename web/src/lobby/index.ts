import { computed, effect } from "@preact/signals";
import { wait } from "../matching/matching";
import { refreshRooms, rooms } from "../rooms/rooms";
import { isOnline } from "../server/link";
import { stage } from "../session/session";
import type { Feature } from "../shell/feature";
import { POLL_MS, poll } from "../shell/timing";
import { shownScreen } from "../shell/views";
import { Lobby } from "./Lobby";
import { forgetWelcome, takeWelcome } from "./welcome";

const showsCounts = computed(
  () => isOnline.value && (shownScreen.value?.name === "lobby" || wait.value !== null),
);

export const lobby: Feature = {
  views: [{ name: "lobby", while: () => stage.value === "entered", Screen: Lobby }],
  start() {
    effect(() => {
      // A player who comes back to a table needs the rooms' names there too.
      if (showsCounts.value || (isOnline.value && !rooms.peek().length)) refreshRooms();
    });
    poll(POLL_MS, () => showsCounts.value && refreshRooms());
  },
  onFrame(frame) {
    if (frame.type === "welcome") takeWelcome(frame);
  },
  forgetAccount: forgetWelcome,
};
