// A player, and in front of them their last move or their clock.

import { MoveMade } from "../game/MoveMade";
import { nameOf, sayFewCards } from "../game/sayings";
import { hasDoubled, isHandOpen, ownMultiplierOf } from "../game/stakes";
import { moveBefore, placeOf, sideOf, type Table } from "../game/table";
import { number } from "../language/figures";
import { player } from "../session/player";
import { Slot } from "../shell/feature";
import { classes } from "../ui/classes";
import { useBoxSize } from "../ui/hooks";
import { Clock } from "./Clock";
import { SeatFigure } from "./SeatFigure";
import { say } from "./words";
import "./seats.css";

interface Props {
  table: Table;
  seat: number;
  isDealing: boolean;
  isClockKnown: boolean;
}

const isToMove = ({ table, seat, isDealing }: Props) => table.next?.seat === seat && !isDealing;

export function Seat(props: Props) {
  const { table, seat } = props;
  const sitter = table.seats[seat];
  if (!sitter) return null;
  const side = sideOf(table, seat);
  const warning = sayFewCards(sitter);
  const count = sitter.cards_left;
  const multiplier = ownMultiplierOf(table, seat);
  return (
    <section
      id={`seat-${placeOf(table, seat)}`}
      class={classes("seat", isToMove(props) && "to-move", !sitter.online && "away")}
      data-seat={seat}
      aria-label={nameOf(sitter)}
    >
      {/* The nearest figure has a cell of its own in the table's layout. */}
      {placeOf(table, seat) !== "mine" && <SeatFigure table={table} seat={seat} />}
      <bdi class="name">{nameOf(sitter)}</bdi>
      <span
        class={classes("count", warning && "low")}
        role="img"
        aria-label={warning || say("cardsLeft", { count })}
      >
        {count}
      </span>
      <span class="tags">
        {side && (
          <span class={`tag ${side}`}>
            {say(side)}
            {multiplier && <b class="multiplier"> ×{multiplier}</b>}
          </span>
        )}
        {hasDoubled(table, seat) && <Tag kind="doubled" />}
        {side === "landlord" && isHandOpen(table) && <Tag kind="open" />}
        {sitter.bot && <Tag kind="bot" />}
        {sitter.autoplay && <Tag kind="autoplay" />}
        {!sitter.online && <Tag kind="offline" />}
        {warning && <span class="tag warning">{warning}</span>}
      </span>
      {seat === table.seat && player.value && (
        <span class="chips">{number(player.value.balance)}</span>
      )}
      {!table.outcome && <Slot name="seat" table={table} seat={seat} />}
    </section>
  );
}

const Tag = ({ kind }: { kind: "doubled" | "open" | "bot" | "autoplay" | "offline" }) => (
  <span class={`tag ${kind}`}>{say(kind)}</span>
);

export function MoveSpot(props: Props) {
  const { table, seat, isClockKnown } = props;
  const box = useBoxSize<HTMLDivElement>();
  const move = moveBefore(table, seat);
  return (
    <div
      ref={box}
      id={`move-${placeOf(table, seat)}`}
      class={classes("move", move?.type === "played" && "with-cards")}
    >
      {isToMove(props) ? (
        <Clock deadline={isClockKnown ? table.deadline : null} />
      ) : (
        <MoveMade key={move && table.history.indexOf(move)} game={table} move={move} />
      )}
    </div>
  );
}
