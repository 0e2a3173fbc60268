// A replay's review: each player's accuracy, one player's win chance, and the list of moves.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { grouped, rankOf } from "../cards/cards";
import { sayRankBriefly } from "../cards/sayings";
import { nameOf, sayMove } from "../game/sayings";
import { percent } from "../language/figures";
import type { GameRecord, Move } from "../server/types";
import { Area } from "../ui/Area";
import { type Chance, chancesOf, type Judgement, type Review } from "./positions";
import { goTo, mySeat, step } from "./replay";
import { say } from "./words";
import "./review.css";

type Props = { record: GameRecord; review: Review };

export const ReviewPane = (props: Props) => (
  <section id="review" aria-label={say("review")}>
    {props.record.wild ? <p id="review-chance">{say("onlyCertain")}</p> : <Estimates {...props} />}
    <MoveList {...props} />
  </section>
);

function Estimates({ record, review }: Props) {
  const chosen = useSignal<number | null>(null);
  const shownSeat = chosen.value ?? mySeat.value ?? record.landlord ?? 0;
  const chances = chancesOf(shownSeat, record, review);
  const latest = chances.filter((one) => one.step <= step.value).pop() ?? chances[0];
  const name = nameOf(record.seats[shownSeat]);
  return (
    <>
      <div id="review-players" role="group" aria-label={say("whoseChance")}>
        {record.seats.map((sitter, seat) => (
          <button
            key={seat}
            type="button"
            data-seat={seat}
            aria-pressed={seat === shownSeat}
            onClick={() => {
              chosen.value = seat;
            }}
          >
            <bdi>{nameOf(sitter)}</bdi>
            <small title={review.accuracy[seat] === null ? say("noAccuracy") : undefined}>
              {sayAccuracy(review.accuracy[seat])}
            </small>
          </button>
        ))}
      </div>
      <ChanceGraph chances={chances} total={record.history.length} />
      <p id="review-chance">
        {latest && say("chanceOf", { name, chance: percent(latest.chance) })}
      </p>
    </>
  );
}

const sayAccuracy = (share: number | null | undefined) =>
  say("accuracy", { share: typeof share === "number" ? percent(share) : "–" });

export function Mark({ of: { mark, loss, win_chance } }: { of: Judgement }) {
  if (!mark) return null;
  // Giving up a certain win is a blunder, however good the chances that are left.
  const cost = win_chance === 1 || loss === null ? `· ${say("certainWin")}` : `−${percent(loss)}`;
  return <b data-mark={mark}>{`${say(`mark_${mark}`)} ${cost}`}</b>;
}

function ChanceGraph({ chances, total }: { chances: Chance[]; total: number }) {
  function jump({ clientX, currentTarget }: MouseEvent & { currentTarget: HTMLElement }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo(Math.round(((clientX - left) / width) * total));
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a keyboard has the slider and the list of moves
    <div
      id="review-graph"
      class="graph"
      role="img"
      aria-label={say("chanceGraph")}
      style={{ "--at": step.value / total }}
      onClick={jump}
    >
      <Area under={chances.map(({ step, chance }) => [step / total, chance])} />
      {chances.map(
        ({ step, chance, mark }) =>
          mark && (
            <i
              key={step}
              data-mark={mark}
              style={{ left: `${(100 * step) / total}%`, top: `${100 * (1 - chance)}%` }}
            />
          ),
      )}
    </div>
  );
}

function MoveList({ record, review }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const present = step.value;
  // Only for a new step, so that a reader may look elsewhere in the list.
  useLayoutEffect(() => scrollToRow(list.current, present), [present]);
  return (
    <ol ref={list} id="review-moves" aria-label={say("moveList")}>
      {record.history.map((move, at) => {
        const judgement = review.moves[at];
        return (
          <li key={at}>
            <button
              type="button"
              data-step={at}
              aria-current={at === present ? "step" : undefined}
              onClick={() => goTo(at)}
            >
              <small>{at + 1}</small>
              <bdi>{nameOf(record.seats[move.seat])}</bdi>
              <span>{inBrief(record, move, at)}</span>
              {judgement?.mark && (
                <span class="verdict">
                  <Mark of={judgement} /> {say("better")} {inBrief(record, judgement.best, at)}
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

/** Not `scrollIntoView`, which would scroll the page too. */
function scrollToRow(list: HTMLElement | null, index: number) {
  const row = list?.querySelectorAll("button")[index];
  if (!list || !row) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
}

function inBrief(record: GameRecord, move: Move, at: number): string {
  if (move.type !== "played") return sayMove(record, move, at);
  // A star marks a wild card, as on its face.
  return grouped(move)
    .map(({ card, rank }) => sayRankBriefly(rank) + (rankOf(card) === record.wild ? "★" : ""))
    .join(" ");
}
