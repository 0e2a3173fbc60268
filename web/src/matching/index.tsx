import type { Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { isDraining, sayDraining } from "../notice/notice";
import { isStarting, practise } from "../practice/practice";
import { roomName, rooms } from "../rooms/rooms";
import { player } from "../session/player";
import { sayLink } from "../session/sayings";
import { isStopped } from "../session/session";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { problem } from "../shell/messages";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/buttons";
import { classes } from "../ui/classes";
import { Note } from "../ui/Note";
import {
  cancelMatching,
  closeMatching,
  isCancelling,
  isCancelUnheard,
  startMatching,
  wait,
} from "./matching";
import { say } from "./words";
import "./matching.css";

function Matching() {
  if (!wait.value) return null;
  const { room, offersBots } = wait.value;
  const waiting = rooms.value.find(({ id }) => id === room)?.waiting ?? 1;
  // A third player means a table, which will replace this dialog.
  const count = Math.min(2, Math.max(1, waiting));
  const trouble = sayLink() || sayDraining() || sayProblem(problem.value);
  return (
    <Dialog
      id="matching"
      title={say("matching")}
      x={{ id: "cancel", label: say("cancelMatching") }}
    >
      <p id="matching-room">{say("matchingIn", { room: roomName(room) })}</p>
      <div id="matching-seats" aria-hidden="true">
        <Avatar of={player.value} />
        {count > 1 ? <Avatar costume="plumCoat" /> : <span class="avatar empty" />}
        <span class="avatar empty" />
      </div>
      <Note id="matching-status">{trouble || say("matchingCount", { count })}</Note>
      <div id="bot-offer" class={classes(offersBots && !isDraining.value && "offered")}>
        <p>{say("botOffer")}</p>
        <Button
          id="accept-bots"
          look="gold"
          disabled={isStarting.value}
          onClick={() => practise(room)}
        >
          {say("playBots")}
        </Button>
      </div>
    </Dialog>
  );
}

const CancelWarning = () => (
  <p id="cancel-unheard" class="strip alarming" role="alert">
    {isCancelUnheard.value && say("cancelUnheard")}
  </p>
);

function AnotherGame({ table }: { table: Table }) {
  if (table.seat === null || table.practice || table.party) return null;
  return (
    <Button id="start" look="gold" class="needs-link" onClick={() => startMatching(table.room)}>
      {say("start")}
    </Button>
  );
}

export const matching: Feature = {
  views: [
    // Forward never brings it back, which would seat the player for chips.
    { name: "matching", while: () => wait.value !== null, Dialog: Matching, back: cancelMatching },
  ],
  slots: { banner: CancelWarning, resultChoices: AnotherGame },
  start: () => isStopped.subscribe((stopped) => stopped && closeMatching()),
  onFrame(frame) {
    if (frame.type === "table") closeMatching();
  },
  isEngaged: () => wait.value !== null || isCancelling.value,
  forgetAccount: closeMatching,
};
