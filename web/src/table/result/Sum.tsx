// How a game's score came about: the stake, each factor that raised it, and any cap.

import { sayEach } from "../../game/sayings";
import {
  baseStake,
  type Deal,
  doublesOf,
  hasRobbing,
  isHandOpen,
  peasantsOf,
  raisesOf,
  robsMade,
} from "../../game/stakes";
import type { Outcome } from "../../server/types";
import { bombsPlayed } from "../../wild/bombs";
import { say } from "../words";

/** One figure for the game, or one for each peasant in the order of the result's rows. */
interface Figures {
  label: string;
  figures: number[];
}

export function Sum({ game, outcome }: { game: Deal; outcome: Outcome }) {
  if (!outcome.winner) return null;
  const factors = factorsOf(game, outcome);
  if (!factors.length) factors.push({ label: say("sumPlain"), figures: [1] });
  const paid = peasantsOf(game).map((seat) => Math.abs(outcome.scores[seat] ?? 0));
  return (
    <div id="result-sum">
      <Term label={say(hasRobbing(game) ? "stake" : "sumBid")} figures={[baseStake(game)]} />
      {factors.map((factor, index) => (
        <span key={factor.label} class="step" style={{ "--index": index }}>
          ×<Term {...factor} />
        </span>
      ))}
      <span class="step" style={{ "--index": factors.length }}>
        {sayCap(game, outcome) ? "→" : "="}
        <Term label={say(`sumEach_${outcome.winner}`)} figures={paid} />
      </span>
    </div>
  );
}

/** With more factors than a game of `rob` can have, it takes a third line on a small phone. */
export const isSumLong = (game: Deal, outcome: Outcome) => factorsOf(game, outcome).length > 4;

const Term = ({ label, figures }: Figures) => (
  <span class="term">
    <b>{sayEach(figures)}</b>
    <small>{label}</small>
  </span>
);

function factorsOf(game: Deal, outcome: Outcome): Figures[] {
  const robs = robsMade(game);
  return [
    { label: say("sumRobs", { count: robs }), figures: [2 ** robs] },
    ...factorsOfPlay(game, outcome).map(({ label, times }) => ({ label, figures: [times] })),
    { label: say("sumDoubles"), figures: peasantsOf(game).map((seat) => doublesOf(game, seat)) },
    { label: say("open"), figures: [isHandOpen(game) ? 2 : 1] },
  ].filter(({ figures }) => figures.some((figure) => figure > 1));
}

/** Bombs and a spring, which have a cap of their own. */
function factorsOfPlay({ history, wild }: Deal, { bombs, spring }: Outcome) {
  const ofBombs = wild
    ? bombsPlayed(history, wild).map(({ kind, count, times }) => ({
        label: say(`sum_${kind}`, { count }),
        times,
      }))
    : [{ label: say("sumBombs", { count: bombs }), times: 2 ** bombs }];
  return spring ? [...ofBombs, { label: say(spring), times: 2 }] : ofBombs;
}

/** Why a score is less than its factors make it, if it is. */
export function sayCap(game: Deal, outcome: Outcome): string {
  const { multiplier } = outcome;
  const uncapped = factorsOfPlay(game, outcome).reduce((all, { times }) => all * times, 1);
  const others = Math.max(...peasantsOf(game).map((seat) => raisesOf(game, seat)));
  if (game.cap && others * multiplier > game.cap) {
    return say("capped", { uncapped: others * uncapped, multiplier: game.cap });
  }
  return uncapped > multiplier ? say("capped", { uncapped, multiplier }) : "";
}
