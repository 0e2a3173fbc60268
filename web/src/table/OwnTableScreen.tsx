import { useLayoutEffect } from "preact/hooks";
import { isPlaying } from "../game/shown";
import { isOnAutoplay, type Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { mayOpenHand } from "../openhand/offer";
import { linkStatus } from "../server/link";
import { news, problem } from "../shell/messages";
import { isOnTop } from "../shell/views";
import { Tool } from "../ui/buttons";
import { useEvent } from "../ui/hooks";
import bot from "../ui/icons/bot.svg";
import { Controls } from "./Controls";
import { Hand } from "./Hand";
import { useTableKeys } from "./keys";
import { mustPass, pick, play, switchAutoplay } from "./moves";
import { choice, isDealing, ownTable } from "./ownTable";
import { sayKeys, sayMovedFor, sayNotice, sayRefusal } from "./prompts";
import { TableScreen } from "./TableScreen";
import { isMoving, movedFor, selected } from "./turn";
import { say } from "./words";

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

export const OwnTableScreen = () => ownTable.value && <AtTable table={ownTable.value} />;

function AtTable({ table }: { table: Table }) {
  useTableKeys(table);
  useFelt();
  useFocusAfterDialogs();
  const { outcome } = table;
  const timedOut = !outcome?.winner && movedFor.value === "bid" ? sayMovedFor(table) : "";
  const refused = isOnTop("table") ? sayProblem(problem.value) : "";
  return (
    <TableScreen
      table={table}
      link={linkStatus.value}
      isDealing={isDealing.value}
      isBusy={isMoving.value}
      notice={outcome ? timedOut : sayNotice(table)}
      problem={outcome ? refused || news.value?.say() : sayRefusal(table)}
      keys={sayKeys(table)}
      tools={<AutoplaySwitch isOn={isOnAutoplay(table)} />}
      controls={<Controls table={table} />}
      hasWideControls={
        choice.value === "bid" ||
        mayOpenHand.value ||
        (choice.value === "play" && !mustPass.value) ||
        isOnAutoplay(table)
      }
      hand={<Hand key={table.table} table={table} />}
    />
  );
}

const AutoplaySwitch = ({ isOn }: { isOn: boolean }) => (
  <Tool
    id="autoplay"
    class="labelled"
    icon={bot}
    aria-pressed={isOn}
    data-once
    onClick={switchAutoplay}
  >
    {say("autoplay")}
  </Tool>
);

/** A tap on the felt clears the selection, and a mouse's right button plays it. */
function useFelt() {
  // Not `contextmenu`, which a long press on a phone also gives.
  useEvent("pointerdown", ({ button, pointerType, target }) => {
    if (!(target instanceof Element) || !target.closest("#table")) return;
    if (!selected.value.length || !isOnTop("table")) return;
    if (button === RIGHT_BUTTON && pointerType === "mouse") return play();
    // A finger that just misses a card or a button must not undo the selection.
    if (button === LEFT_BUTTON && !target.closest("#hand, .controls, button")) pick([]);
  });
}

/** The browser hands the focus back to the button that opened a dialog, but Enter must mean Play. */
function useFocusAfterDialogs() {
  const isUncovered = isOnTop("table");
  useLayoutEffect(() => {
    // By then the dialog has closed.
    if (isUncovered)
      queueMicrotask(() => isPlaying.value && document.getElementById("table")?.focus());
  }, [isUncovered]);
}
