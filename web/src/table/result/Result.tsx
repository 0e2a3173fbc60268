import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fan } from "../../cards/Card";
import { MoveMade } from "../../game/MoveMade";
import { nameOf } from "../../game/sayings";
import { hasDoubled, ownMultiplierOf } from "../../game/stakes";
import { isDaily, playsIn, sideOf, type Table, verdictOf } from "../../game/table";
import { dotted } from "../../language/figures";
import type { Outcome } from "../../server/types";
import { Slot } from "../../shell/feature";
import { goBack } from "../../shell/views";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/buttons";
import { classes } from "../../ui/classes";
import { useBoxSize } from "../../ui/hooks";
import { Note } from "../../ui/Note";
import { Score } from "../../ui/Score";
import { lookOf } from "../SeatFigure";
import { say } from "../words";
import { Confetti, Stage } from "./Stage";
import { isSumLong, Sum, sayCap } from "./Sum";
import "./result.css";

interface Ended {
  table: Table;
  outcome: Outcome;
}

export function Result({
  table,
  outcome,
  notice,
  problem,
}: Ended & { notice: string; problem?: string }) {
  const verdict = verdictOf(table, outcome);
  const { layer, title, isShown } = useEntrance();
  return (
    // A game seen to its end leaves its last play in view for a moment.
    <div ref={layer} id="result-layer" class={classes(table.seq > 0 && "after-pause")}>
      <section
        id="result"
        class={classes(
          "panel",
          table.party && "among-friends",
          isSumLong(table, outcome) && "long-sum",
          isShown && "shown",
        )}
        data-verdict={verdict}
        aria-labelledby="result-title"
      >
        <h2 ref={title} id="result-title" tabIndex={-1}>
          {say(verdict)}
        </h2>
        <Stage table={table} outcome={outcome} isShown={isShown} />
        <Sum game={table} outcome={outcome} />
        <ul id="result-seats">
          {outcome.reason !== "aborted" &&
            [0, 1, 2].map((seat) => <Row key={seat} table={table} outcome={outcome} seat={seat} />)}
        </ul>
        <div id="result-foot">
          <Note id="result-note" problem={problem}>
            {[...notesOn(table, outcome), notice].filter(Boolean).join(" ")}
          </Note>
          <Slot name="resultMarks" table={table} />
        </div>
        <div class="choices">
          <Button id="exit" look="green" onClick={goBack}>
            {say("exit")}
          </Button>
          <Slot name="resultChoices" table={table} />
        </div>
        <Slot name="resultCorners" table={table} />
      </section>
      {isShown && verdict === "won" && <Confetti />}
    </div>
  );
}

function notesOn(table: Table, outcome: Outcome) {
  const { winner } = outcome;
  if (isDaily(table)) return []; // Its par needs the room.
  if (table.tournament) return [winner && sayCap(table, outcome)];
  return [
    winner && sayCap(table, outcome),
    !winner || table.party ? say("noChips") : table.practice && say("practiceNoChips"),
  ];
}

/** The controls that had the focus have gone. It must not go to Start, for a stray Enter to press. */
function useEntrance() {
  const [isShown, setShown] = useState(false);
  const layer = useRef<HTMLDivElement>(null);
  const title = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    const entrances = layer.current?.getAnimations().map(({ finished }) => finished) ?? [];
    Promise.allSettled(entrances).then(() => {
      title.current?.focus();
      setShown(true);
    });
  }, []);
  return { layer, title, isShown };
}

function Row({ table, outcome, seat }: Ended & { seat: number }) {
  const box = useBoxSize<HTMLSpanElement>();
  const sitter = table.seats[seat];
  const side = sideOf(table, seat);
  const hand = outcome.hands[seat] ?? [];
  const multiplier = ownMultiplierOf(table, seat);
  const about = dotted(
    seat === table.seat && say("you"),
    side && say(side),
    multiplier ? `×${multiplier}` : hasDoubled(table, seat) && say("doubled"),
    sitter?.bot && say("bot"),
  );
  return (
    <li class={classes(seat === table.seat && "mine")} data-seat={seat}>
      <Avatar {...lookOf(table, seat)} />
      <span class="who">
        <bdi class="name">{nameOf(sitter)}</bdi>
        <Slot name="resultStanding" table={table} seat={seat} />
        <small class="about">{about}</small>
      </span>
      <span ref={box} class={hand.length ? "left-over" : "went-out"}>
        {!hand.length && <small>{say("wentOut")}</small>}
        {hand.length ? (
          <Fan cards={hand} wild={table.wild} isHand />
        ) : (
          <MoveMade game={table} move={playsIn(table.history).pop()} />
        )}
      </span>
      <Score of={outcome.scores[seat] ?? 0} />
      <Slot name="resultRow" table={table} seat={seat} />
    </li>
  );
}
