import { sayMove } from "../game/sayings";
import { openBids } from "../game/stakes";
import { isOnAutoplay, playToBeat, type Table } from "../game/table";
import { mayOpenHand, OpenHandSwitch } from "../openhand/offer";
import { Button } from "../ui/buttons";
import { classes } from "../ui/classes";
import { bid, double, hint, mustPass, pass, play, setAutoplay } from "./moves";
import { choice } from "./ownTable";
import { selected } from "./turn";
import { say } from "./words";

/** The buttons of the player's turn, if it is theirs. */
export function Controls({ table }: { table: Table }) {
  if (isOnAutoplay(table) && !table.outcome) return <TakeBack />;
  if (choice.value === "bid") return <Bids table={table} />;
  if (choice.value === "double") return <Doubles />;
  if (mustPass.value) return <CannotBeat />;
  return choice.value && <Plays mayPass={playToBeat(table) !== null} />;
}

const Bids = ({ table }: { table: Table }) => (
  <div id="bids" class="controls needs-link" data-once>
    {[0, ...openBids(table)].map((amount) => (
      <Button
        key={amount}
        look={amount ? "gold" : "green"}
        data-amount={amount}
        onClick={() => bid(amount)}
      >
        {sayMove(table, { type: "bid", seat: 0, amount }, table.history.length)}
      </Button>
    ))}
  </div>
);

const Doubles = () => (
  <div
    id="doubles"
    class={classes("controls needs-link", mayOpenHand.value && "of-three")}
    data-once
  >
    <OpenHandSwitch />
    <Button id="no-double" look="green" aria-keyshortcuts="P" onClick={pass}>
      {say("noDouble")}
    </Button>
    <Button id="double" look="gold" aria-keyshortcuts="D" onClick={() => double(true)}>
      {say("double")}
    </Button>
  </div>
);

const Plays = ({ mayPass }: { mayPass: boolean }) => (
  <div id="plays" class="controls needs-link">
    <Button id="pass" look="green" aria-keyshortcuts="P" disabled={!mayPass} onClick={pass}>
      {say("pass")}
    </Button>
    <Button id="hint" look="blue" aria-keyshortcuts="H" onClick={hint}>
      {say("hint")}
    </Button>
    <Button
      id="play"
      look="gold"
      class={classes(!selected.value.length && "idle")}
      aria-keyshortcuts="Enter"
      onClick={play}
    >
      {say("play")}
    </Button>
  </div>
);

const CannotBeat = () => (
  <div id="no-plays" class="controls needs-link">
    <Button id="cannot-beat" look="green" aria-keyshortcuts="P Enter" onClick={pass}>
      {say("cannotBeat")}
    </Button>
  </div>
);

const TakeBack = () => (
  <Button
    id="take-back"
    look="gold"
    class="needs-link"
    data-once
    onClick={() => setAutoplay(false)}
  >
    {say("takeBack")}
  </Button>
);
