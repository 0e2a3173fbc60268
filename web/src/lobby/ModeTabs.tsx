// Where there are many rooms, the lobby shows those of one mode at a time.

import { computed, signal } from "@preact/signals";
import { rooms } from "../rooms/rooms";
import { recall, remember } from "../shell/storage";
import { say } from "./words";

const ROOMS_AT_A_GLANCE = 6;

const chosen = signal(recall("lobby-mode"));

const tabs = computed(() => {
  const modes = [...new Set(rooms.value.map(({ mode }) => mode))];
  return rooms.value.length > ROOMS_AT_A_GLANCE && modes.length > 1 ? modes : [];
});

const shownMode = computed(() => tabs.value.find((mode) => mode === chosen.value) ?? tabs.value[0]);

export const shownRooms = computed(() =>
  rooms.value.filter(({ mode }) => !shownMode.value || mode === shownMode.value),
);

function choose(mode: string) {
  chosen.value = mode;
  remember("lobby-mode", mode);
  document.getElementById("rooms")?.scrollTo(0, 0);
}

export function ModeTabs() {
  if (!shownMode.value) return null;
  return (
    <div id="modes" class="tabs" role="group" aria-label={say("modes")}>
      {tabs.value.map((mode) => (
        <button
          key={mode}
          type="button"
          data-mode={mode}
          aria-pressed={mode === shownMode.value}
          onClick={() => choose(mode)}
        >
          {say.ifKnown(`mode_${mode}`) || mode}
        </button>
      ))}
    </div>
  );
}
