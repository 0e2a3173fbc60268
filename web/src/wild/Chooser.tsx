// Asks which of several readings the selected cards are to be played as.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Fan } from "../cards/Card";
import { isOnline } from "../server/link";
import { Dialog } from "../shell/Dialog";
import { panel, type View } from "../shell/views";
import { Clock } from "../table/Clock";
import { choice, ownTable } from "../table/ownTable";
import { useEvent } from "../ui/hooks";
import type { Reading } from "./readings";
import { sayReading } from "./sayings";
import { say } from "./words";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const NUMBER_KEYS = [..."123456789"];

interface Asked {
  turn: number | undefined;
  readings: Reading[];
  onChosen(reading: Reading): unknown;
}

const asked = signal<Asked | null>(null);
const chooserPanel = panel("chooser");

export function chooseAmong(readings: Reading[], onChosen: Asked["onChosen"]) {
  asked.value = { turn: ownTable.value?.next?.turn, readings, onChosen };
  chooserPanel.open();
}

function choose(reading: Reading) {
  chooserPanel.close();
  asked.value?.onChosen(reading);
}

function Chooser() {
  const list = useKeys();
  const table = ownTable.value;
  const readings = asked.value?.readings ?? [];
  if (!table) return null;
  return (
    <Dialog id="chooser" title={say("playAs", { count: readings.length })}>
      <Clock deadline={isOnline.value ? table.deadline : null} />
      <div ref={list} id="readings">
        {readings.map((reading, at) => (
          <button
            key={reading.as}
            type="button"
            data-as={reading.as}
            aria-label={sayReading(reading)}
            aria-keyshortcuts={NUMBER_KEYS[at]}
            onClick={() => choose(reading)}
          >
            <Fan cards={reading.cards} as={reading.as} wild={table.wild} />
            <span>
              {NUMBER_KEYS[at] && <kbd>{NUMBER_KEYS[at]}</kbd>}
              {sayReading(reading)}
            </span>
          </button>
        ))}
      </div>
      <p id="chooser-keys">{say("keysChooser")}</p>
    </Dialog>
  );
}

/** The strongest reading has the focus at first. The arrows move it, and a number plays at once. */
function useKeys() {
  const list = useRef<HTMLDivElement>(null);
  const buttons = () => [...(list.current?.querySelectorAll("button") ?? [])];
  useLayoutEffect(() => buttons()[0]?.focus(), []);
  useEvent("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const all = buttons();
    const [step, numbered] = [ARROWS[event.key], all[NUMBER_KEYS.indexOf(event.key)]];
    if (!step && !numbered) return;
    // Once this has closed, the table would take the same key for a rank.
    event.preventDefault();
    const at = all.indexOf(document.activeElement as HTMLButtonElement);
    if (step) all[(Math.max(at + step, -1) + all.length) % all.length]?.focus();
    else if (!event.repeat) numbered?.click();
  });
  return list;
}

export const chooserView: View = {
  ...chooserPanel,
  Dialog: Chooser,
  isPassing: true,
  while: () => choice.value === "play" && ownTable.value?.next?.turn === asked.value?.turn,
};
