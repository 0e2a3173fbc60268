// A player's rating, how it has moved, and their totals from games for chips.

import type { ComponentChildren } from "preact";
import { number, percent, sayDay, signed } from "../language/figures";
import { Dialog } from "../shell/Dialog";
import { Slot } from "../shell/feature";
import { linkTo } from "../shell/links";
import { Area } from "../ui/Area";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/buttons";
import { Note } from "../ui/Note";
import { type Career, career, openCareer, sayRatingsProblem } from "./ratings";
import { say } from "./words";

// Of the graph's height, kept clear above and below the line.
const MARGIN = 0.2;

export function CareerDialog() {
  const { value, code } = career.reply.value ?? {};
  const trouble = code === "not_found" ? say("noCareer") : code && sayRatingsProblem(code);
  return (
    <Dialog id="career" title={<bdi id="career-name">{value?.name ?? say("career")}</bdi>}>
      {value && (
        <div id="career-body">
          <Standing of={value} />
          <Totals of={value} />
          <Slot name="career" player={value.id} />
        </div>
      )}
      <Note id="career-note">{!value && (trouble || say("loading"))}</Note>
      {code && code !== "not_found" && (
        <Button id="career-retry" look="gold" onClick={() => openCareer()}>
          {say("tryAgain")}
        </Button>
      )}
    </Dialog>
  );
}

const Standing = ({ of }: { of: Career }) => (
  <section>
    <header>
      <Avatar of={of} />
      <span>
        <small>{say("rating")}</small>
        <b class="rating">{of.rating}</b>
      </span>
      <span class="rank-in-words">{sayRank(of)}</span>
    </header>
    {of.ratings.length > 1 ? (
      <RatingGraph points={of.ratings} />
    ) : (
      <p class="tagline">{say("ratingMeaning")}</p>
    )}
  </section>
);

function sayRank({ rank, rated_games: count, min_games: needed }: Career): string {
  if (rank !== null) return say("rank", { rank });
  return count < needed ? say("gamesToRank", { count, needed }) : "";
}

/** The points are evenly spaced, so that a pause of weeks does not crush the rest. */
function RatingGraph({ points }: { points: Career["ratings"] }) {
  const ratings = points.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const height = (rating: number) =>
    MARGIN + (1 - 2 * MARGIN) * (high > low ? (rating - low) / (high - low) : 0.5);
  return (
    <figure>
      <div class="graph" role="img" aria-label={say("ratingGraph")}>
        <Area under={ratings.map((rating, at) => [at / (ratings.length - 1), height(rating)])} />
        <small>{say("ratingRange", { low: String(low), high: String(high) })}</small>
      </div>
      <figcaption>
        <small>{sayDay(points[0]?.at ?? 0)}</small>
        <small>{sayDay(points[points.length - 1]?.at ?? 0)}</small>
      </figcaption>
    </figure>
  );
}

const Totals = ({ of }: { of: Career }) => (
  <dl>
    <WinRate label={say("winRate")} of={of} />
    <WinRate label={say("asLandlord")} of={of.landlord} />
    <WinRate label={say("asPeasant")} of={of.peasant} />
    <Total label={say("bombs")}>{number(of.bombs)}</Total>
    <Total label={say("springs")}>{number(of.springs)}</Total>
    <Total label={say("chipsWon")}>{signed(of.chips)}</Total>
    <Total label={say("bestWin")}>
      <BestWin win={of.best_win} />
    </Total>
  </dl>
);

const Total = (props: { label: string; detail?: string; children: ComponentChildren }) => (
  <div>
    <dt>{props.label}</dt>
    <dd>
      <b>{props.children}</b>
      {props.detail && <small>{props.detail}</small>}
    </dd>
  </div>
);

const WinRate = ({ label, of: { games, wins } }: { label: string; of: Career["landlord"] }) => (
  <Total label={label} detail={`${number(wins)} / ${number(games)}`}>
    {games ? percent(wins / games) : "–"}
  </Total>
);

function BestWin({ win }: { win: Career["best_win"] }) {
  if (!win?.table) return <>{win ? signed(win.chips) : "–"}</>;
  return (
    <a href={linkTo("game", win.table)} title={say("replay")}>
      {signed(win.chips)}
    </a>
  );
}
