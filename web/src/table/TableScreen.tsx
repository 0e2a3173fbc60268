// A table, as its players and its watchers all see it. Each gives it the parts that differ.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { placeOf, type Table } from "../game/table";
import { OpenHand, placeOfOpenHand } from "../openhand/OpenHand";
import type { LinkStatus } from "../server/link";
import { sayLink } from "../session/sayings";
import { Slot } from "../shell/feature";
import { LeaveButton, Screen } from "../shell/Screen";
import { classes } from "../ui/classes";
import { Note } from "../ui/Note";
import { Counter, CounterSwitch } from "./Counter";
import { Effects, isShaking } from "./Effects";
import { RecentPlaysButton } from "./RecentPlays";
import { Result } from "./result/Result";
import { MoveSpot, Seat } from "./Seat";
import { SeatFigure } from "./SeatFigure";
import { Kitty, Stakes } from "./Stakes";
import "./table.css";

const PASSING_MS = 2000;

const passingNotice = signal("");

/** Takes the place of the table's notice for a moment. */
export function tellAtTable(words: string) {
  passingNotice.value = words;
  setTimeout(() => {
    passingNotice.value = "";
  }, PASSING_MS);
}

interface Props {
  table: Table;
  link: LinkStatus;
  /** Both are shown on the felt during the game, and in its result afterwards. */
  notice: string;
  problem?: string;
  hand: ComponentChildren;
  controls?: ComponentChildren;
  hasWideControls?: boolean;
  tools?: ComponentChildren;
  keys?: string;
  isDealing?: boolean;
  isBusy?: boolean;
}

export function TableScreen(props: Props) {
  const { table, link, notice, problem, isDealing = false } = props;
  const { outcome } = table;
  const seatAt = (place: string) => table.seats.findIndex((_, at) => placeOf(table, at) === place);
  const openPlace = placeOfOpenHand(table);
  const parts = { table, isDealing, isClockKnown: link === "online" };
  const bar = (
    <>
      {!outcome && <LeaveButton />}
      <Stakes table={table} />
      <Kitty table={table} />
    </>
  );
  const tools = !outcome && (
    <div id="table-tools" class="tool-group">
      <RecentPlaysButton />
      <CounterSwitch />
      {props.tools}
    </div>
  );
  return (
    <Screen
      name="table"
      class={classes(table.seat === null && "watching", isDealing && "dealing")}
      warning={sayLink(link)}
      bar={bar}
      tools={tools}
    >
      <main
        id="table"
        class={classes(isShaking.value && "shaking", openPlace && "with-open-hand")}
        tabIndex={-1}
        onContextMenu={(event) => event.preventDefault()}
      >
        <div id="known-cards">
          <Counter table={table} isPutAway={isDealing || outcome !== null} />
          {openPlace && <OpenHand table={table} place={openPlace} />}
        </div>
        <Seat seat={seatAt("left")} {...parts} />
        <MoveSpot seat={seatAt("left")} {...parts} />
        <MoveSpot seat={seatAt("right")} {...parts} />
        <Seat seat={seatAt("right")} {...parts} />
        <Note id="notice" problem={outcome ? "" : problem}>
          {!outcome && (passingNotice.value || notice)}
        </Note>
        <div
          id="action"
          class={classes(props.hasWideControls && "wide")}
          aria-busy={props.isBusy ?? false}
        >
          <MoveSpot seat={seatAt("mine")} {...parts} />
          {props.controls}
        </div>
        <div id="hand-area">{props.hand}</div>
        <Seat seat={seatAt("mine")} {...parts} />
        <SeatFigure table={table} seat={seatAt("mine")} />
        <p id="keys">{props.keys}</p>
        {outcome ? (
          <Result
            key={table.table}
            table={table}
            outcome={outcome}
            notice={notice}
            problem={problem}
          />
        ) : (
          <div id="audience">
            <Slot name="tableCorner" table={table} />
          </div>
        )}
      </main>
      <Effects table={table} isDealing={isDealing} />
    </Screen>
  );
}
