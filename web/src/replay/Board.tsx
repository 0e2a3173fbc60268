// A game at one step, with every hand face up.

import { Fan } from "../cards/Card";
import { costumeOf } from "../game/costumes";
import { MoveMade } from "../game/MoveMade";
import { nameOf, sayEach } from "../game/sayings";
import {
  baseStake,
  hasDoubled,
  isHandOpen,
  multiplierOf,
  ownMultiplierOf,
  peasantsOf,
} from "../game/stakes";
import { latestMoveOf, sideOf, verdictOf } from "../game/table";
import { number, signed } from "../language/figures";
import { addressOf } from "../server/http";
import type { GameRecord } from "../server/types";
import { goBack } from "../shell/views";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/buttons";
import { CopyButton } from "../ui/CopyButton";
import { classes } from "../ui/classes";
import { Download } from "../ui/Download";
import { useBoxSize } from "../ui/hooks";
import { Note } from "../ui/Note";
import { WildRank } from "../wild/WildRank";
import { handAt, isSameMove } from "./positions";
import { Mark } from "./ReviewPane";
import {
  goTo,
  isPar,
  isPlayingBack,
  linkToStep,
  loadReview,
  mySeat,
  recordRoute,
  review,
  step,
  stepBy,
  switchPlayback,
} from "./replay";
import { say } from "./words";

type Props = { record: GameRecord };

export const Board = ({ record }: Props) => (
  <div id="replay-board">
    <Terms record={record} />
    <ul id="replay-seats">
      {[0, 1, 2].map((seat) => (
        <Row key={seat} record={record} seat={seat} />
      ))}
    </ul>
    <Note id="replay-note">{sayStep(record)}</Note>
    <div id="replay-advice">
      {review.reply.value?.code ? say("noReview") : <Advice record={record} />}
    </div>
    {review.reply.value?.code && (
      <Button id="replay-retry" look="plain" onClick={loadReview}>
        {say("tryAgain")}
      </Button>
    )}
    <Controls record={record} />
  </div>
);

function sayStep(record: GameRecord): string {
  const { history, seats, winner } = record;
  const upcoming = history[step.value];
  if (!upcoming)
    return say(winner ? `winner_${winner}` : verdictOf({ ...record, seat: null }, record));
  return say("replayTurn", {
    step: step.value + 1,
    total: history.length,
    name: nameOf(seats[upcoming.seat]),
  });
}

function Terms({ record }: Props) {
  if (!record.kitty) return null;
  const multipliers = peasantsOf(record).map((seat) => multiplierOf(record, seat));
  return (
    <dl id="replay-terms">
      <div>
        <dt>{say("kitty")}</dt>
        <dd>
          <Fan cards={record.kitty} wild={record.wild} isHand />
        </dd>
      </div>
      {record.wild && (
        <div>
          <dt>{say("mode_wild")}</dt>
          <dd>
            <WildRank wild={record.wild} />
          </dd>
        </div>
      )}
      <div>
        <dt>{say("stake")}</dt>
        <dd>{number(baseStake(record))}</dd>
      </div>
      <div>
        <dt>{say("multiplier")}</dt>
        <dd>×{sayEach(multipliers)}</dd>
      </div>
    </dl>
  );
}

function Row({ record, seat }: Props & { seat: number }) {
  const [held, last] = [useBoxSize<HTMLSpanElement>(), useBoxSize<HTMLSpanElement>()];
  const upcoming = record.history[step.value];
  const made = record.history.slice(0, step.value);
  const isToMove = upcoming?.seat === seat;
  const side = upcoming?.type === "bid" ? null : sideOf(record, seat);
  const multiplier = !upcoming && ownMultiplierOf(record, seat);
  const about = [
    side && say(side),
    multiplier ? `×${multiplier}` : hasDoubled({ history: made }, seat) && say("doubled"),
    side === "landlord" && isHandOpen({ history: made }) && say("open"),
    !upcoming && signed(record.scores[seat] ?? 0),
  ];
  return (
    <li class={classes(isToMove && "to-move")} data-seat={seat}>
      <Avatar
        of={record.seats[seat]}
        costume={costumeOf(side ? record : { landlord: null }, seat)}
      />
      <span>
        <bdi>{nameOf(record.seats[seat])}</bdi>
        <small>
          {seat === mySeat.value && <b class="mine">{say("you")}</b>}
          {about.filter(Boolean).join(" ")}
        </small>
      </span>
      <span ref={held} class="held">
        {/* Nobody knew the wild rank while they bid. */}
        <Fan cards={handAt(record, step.value, seat)} wild={side && record.wild} isHand />
      </span>
      <span ref={last} class="last">
        {!isToMove && <MoveMade game={record} move={latestMoveOf(made, seat)} />}
      </span>
    </li>
  );
}

/** The coming move, and the bot's beside it where that is another. */
function Advice({ record }: Props) {
  const move = record.history[step.value];
  const judgement = review.reply.value?.value?.moves[step.value];
  if (!move || !judgement) return null;
  return (
    <>
      <span>
        {judgement.mark ? <Mark of={judgement} /> : say("nextMove")}
        <MoveMade game={record} move={move} />
      </span>
      {!isSameMove(move, judgement.best) && (
        <span>
          {say(judgement.mark ? "better" : "botWould")}
          <MoveMade game={record} move={judgement.best} step={step.value} />
        </span>
      )}
    </>
  );
}

const Controls = ({ record: { table, history } }: Props) => (
  <>
    <input
      id="replay-position"
      type="range"
      min={0}
      max={history.length}
      value={step.value}
      aria-label={say("position")}
      onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
    />
    <div class="choices">
      <Button id="replay-back" look="green" aria-label={say("stepBack")} onClick={() => stepBy(-1)}>
        ‹
      </Button>
      <Button id="replay-play" look="gold" onClick={switchPlayback}>
        {say(isPlayingBack.value ? "pause" : "playBack")}
      </Button>
      <Button
        id="replay-forward"
        look="green"
        aria-label={say("stepForward")}
        onClick={() => stepBy(1)}
      >
        ›
      </Button>
    </div>
    <div class="choices">
      <Button id="replay-close" look="plain" onClick={goBack}>
        {say("close")}
      </Button>
      <CopyButton
        id="replay-share"
        text={linkToStep()}
        label={say(step.value ? "copyMoveLink" : "copyLink")}
      />
      <Download
        id="replay-download"
        address={addressOf(recordRoute.value, { table })}
        name={`ddz-${table}${isPar.value ? "-par" : ""}.json`}
      >
        {say("download")}
      </Download>
    </div>
  </>
);
