// The moment of a result: the three figures, and what the player won or lost.

import { useLayoutEffect, useState } from "preact/hooks";
import { sayMultiplier } from "../../game/sayings";
import { myScore, type Table } from "../../game/table";
import { signed } from "../../language/figures";
import type { Outcome } from "../../server/types";
import { classes } from "../../ui/classes";
import { Figure } from "../../ui/figure/Figure";
import { wantsNoMotion } from "../../ui/motion";
import { lookOf } from "../SeatFigure";
import { say } from "../words";
import "./stage.css";

const COUNTING_MS = 1100;
const CONFETTI = 18;

interface Props {
  table: Table;
  outcome: Outcome;
  /** Whether the result has come into view. */
  isShown: boolean;
}

export function Stage({ table, outcome, isShown }: Props) {
  const { landlord } = table;
  if (!outcome.winner || landlord === null) return null;
  const score = myScore(table, outcome);
  return (
    <div id="result-stage">
      <div id="result-figures">
        {[2, 0, 1].map((after) => (
          <Figure key={after} {...lookOf(table, (landlord + after) % 3)} />
        ))}
      </div>
      <div id="result-prize">
        {score !== null && <Gain score={score} inChips={!table.practice} isShown={isShown} />}
        <span id="result-winner">
          {/* A watcher's title says who won. */}
          {score !== null && <span>{say(`${outcome.winner}_won`)} </span>}
          <b id="result-multiplier" title={say("multiplier")}>
            {sayMultiplier(table)}
          </b>
        </span>
      </div>
    </div>
  );
}

/** A screen reader has the score from the rows, where it stands still. */
function Gain({ score, inChips, isShown }: { score: number; inChips: boolean; isShown: boolean }) {
  const counted = Math.round(score * useProgress(isShown)) || 0;
  return (
    <b
      id="result-gain"
      class={classes(inChips && "chips", score > 0 && "up")}
      data-whole={signed(score)}
      aria-hidden="true"
    >
      {signed(counted)}
    </b>
  );
}

/** Goes from 0 to 1 once it has started, quickly at first. */
function useProgress(hasStarted: boolean): number {
  const [share, setShare] = useState(wantsNoMotion() ? 1 : 0);
  useLayoutEffect(() => {
    if (!hasStarted || share === 1) return;
    const start = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const reached = Math.min(1, (performance.now() - start) / COUNTING_MS);
      setShare(reached);
      if (reached < 1) frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [hasStarted]);
  return 1 - (1 - share) ** 2;
}

export const Confetti = () => (
  <div id="confetti">
    {Array.from({ length: CONFETTI }, (_, index) => (
      // Steps of 7 scatter the order in which they fall.
      <i key={index} style={{ "--turn": ((index * 7) % CONFETTI) / CONFETTI }} />
    ))}
  </div>
);
