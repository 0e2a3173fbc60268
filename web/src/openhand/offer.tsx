// The landlord's choice to show the hand. It is sent with the answer to the turn to double.

import { computed, signal } from "@preact/signals";
import { choice, ownTable } from "../table/ownTable";
import { Button } from "../ui/buttons";
import { say } from "./words";

/** The table at which it is switched on, so that it never carries over to another game. */
const chosenAt = signal<string | null>(null);

export const mayOpenHand = computed(() => {
  const table = ownTable.value;
  return choice.value === "double" && Boolean(table?.open_hand && table.seat === table.landlord);
});

export const willOpenHand = computed(
  () => mayOpenHand.value && chosenAt.value === ownTable.value?.table,
);

export function switchOpenHand() {
  if (!mayOpenHand.value) return;
  chosenAt.value = willOpenHand.value ? null : (ownTable.value?.table ?? null);
}

export function OpenHandSwitch() {
  if (!mayOpenHand.value) return null;
  return (
    <Button
      id="open-hand-switch"
      look="blue"
      aria-pressed={willOpenHand.value}
      aria-keyshortcuts="O"
      title={say("showHandMeaning")}
      onClick={switchOpenHand}
    >
      {say("showHand")}
    </Button>
  );
}
