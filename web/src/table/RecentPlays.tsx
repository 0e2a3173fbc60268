// The plays that have been swept off the table.

import { MoveMade } from "../game/MoveMade";
import { nameOf } from "../game/sayings";
import { shownTable } from "../game/shown";
import { isUnderWay, type Table, tricksOf } from "../game/table";
import type { Move } from "../server/types";
import { Dialog } from "../shell/Dialog";
import { panel, type View } from "../shell/views";
import { Tool } from "../ui/buttons";
import icon from "../ui/icons/cards.svg";
import { say } from "./words";
import "./recentPlays.css";

const recentPlays = panel("last_trick");

export const RecentPlaysButton = () => (
  <Tool id="last-trick-open" class="labelled" icon={icon} onClick={recentPlays.open}>
    {say("lastTrick")}
  </Tool>
);

function RecentPlays() {
  const table = shownTable.value;
  if (!table) return null;
  const [present = [], last = []] = tricksOf(table).reverse();
  return (
    <Dialog id="last-trick" title={say("playsSoFar")}>
      <div id="tricks" tabIndex={0}>
        <Trick title={say("lastTrick")} moves={last} table={table} />
        <Trick title={say("thisTrick")} moves={present} table={table} />
        {!last.length && !present.length && <p>{say("noTricks")}</p>}
      </div>
    </Dialog>
  );
}

function Trick({ title, moves, table }: { title: string; moves: Move[]; table: Table }) {
  if (!moves.length) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul>
        {moves.map((move) => (
          <li key={table.history.indexOf(move)}>
            <bdi>{move.seat === table.seat ? say("you") : nameOf(table.seats[move.seat])}</bdi>
            <MoveMade game={table} move={move} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export const recentPlaysView: View = {
  ...recentPlays,
  Dialog: RecentPlays,
  while: () => isUnderWay(shownTable.value),
};
