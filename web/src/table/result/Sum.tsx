// How a game's score came about: the stake, each factor that raised it, and any cap.

import { sayEach } from "../../game/sayings";
import {
  baseStake,
  type Deal,
  doublesOf,
  hasRobbing,
  peasantsOf,
  robsMade,
} from "../../game/stakes";
import type { Outcome } from "../../server/types";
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

const Term = ({ label, figures }: Figures) => (
  <span class="term">
    <b>{sayEach(figures)}</b>
    <small>{label}</small>
  </span>
);

function factorsOf(game: Deal, { bombs, spring }: Outcome): Figures[] {
  const robs = robsMade(game);
  return [
    { label: say("sumRobs", { count: robs }), figures: [2 ** robs] },
    { label: say("sumBombs", { count: bombs }), figures: [2 ** bombs] },
    ...(spring ? [{ label: say(spring), figures: [2] }] : []),
    { label: say("sumDoubles"), figures: peasantsOf(game).map((seat) => doublesOf(game, seat)) },
  ].filter(({ figures }) => figures.some((figure) => figure > 1));
}

/** Why a score is less than its factors make it, if it is. */
export function sayCap(game: Deal, { bombs, spring, multiplier }: Outcome): string {
  const uncapped = 2 ** (bombs + (spring ? 1 : 0));
  const doubles = Math.max(...peasantsOf(game).map((seat) => doublesOf(game, seat)));
  const others = 2 ** robsMade(game) * doubles;
  if (game.cap && others * multiplier > game.cap) {
    return say("capped", { uncapped: others * uncapped, multiplier: game.cap });
  }
  return uncapped > multiplier ? say("capped", { uncapped, multiplier }) : "";
}
