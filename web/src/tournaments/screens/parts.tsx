// What several of the screens are made of.

import type { ComponentChildren } from "preact";
import { dotted, number } from "../../language/figures";
import { Tool } from "../../ui/buttons";
import back from "../../ui/icons/back.svg";
import type { Listed, Tournament } from "../types";
import { say } from "./words";

export const MOST_ENTRANTS = 3000;

export const sayDuration = (seconds: number) =>
  seconds >= 60 && seconds % 60 === 0
    ? say("minutes", { count: seconds / 60 })
    : say("seconds", { count: seconds });

export const sayFormat = ({ scoring, rounds, deals }: Listed | Tournament) =>
  dotted(say(`scoring_${scoring}`), say("roundsOfDeals", { rounds, deals }));

export function Tabs<T extends string | number>(props: {
  id: string;
  options: readonly T[];
  chosen: T;
  words(option: T): ComponentChildren;
  onChoose(option: T): void;
}) {
  return (
    <div id={props.id} class="tabs">
      {props.options.map((option) => (
        <button
          key={option}
          id={`${props.id}-${option}`}
          type="button"
          aria-pressed={option === props.chosen}
          onClick={() => props.onChoose(option)}
        >
          {props.words(option)}
        </button>
      ))}
    </div>
  );
}

/** Steps through `first` to `last`, by `step`. */
export function Stepper(props: {
  id: string;
  at: number;
  first: number;
  last: number;
  step?: number;
  onStep(to: number): void;
  children: ComponentChildren;
}) {
  const { id, at, first, last, step = 1, onStep } = props;
  // Not `disabled`, which would drop the keyboard's focus at either end.
  const arrow = (way: "previous" | "next", to: number) => (
    <Tool
      id={`${id}-${way}`}
      class={way}
      icon={back}
      label={say(way)}
      aria-disabled={to < first || to > last}
      onClick={() => to >= first && to <= last && onStep(to)}
    />
  );
  return (
    <div id={id} class="stepper">
      {arrow("previous", at - step)}
      <span role="status">{props.children}</span>
      {arrow("next", at + step)}
    </div>
  );
}

/** Pages through a list of `count`, where that is more than a page. */
export function Pages(props: {
  id: string;
  skip: number;
  size: number;
  count: number;
  onSkip(to: number): void;
}) {
  const { id, skip, size, count, onSkip } = props;
  if (count <= size && !skip) return null;
  return (
    <Stepper id={id} at={skip} first={0} last={count - 1} step={size} onStep={onSkip}>
      {`${number(skip + 1)}–${number(Math.min(skip + size, count))} / ${number(count)}`}
    </Stepper>
  );
}

/** Says where a row that is a link leads. */
export const Icon = ({ of, label }: { of: string; label: string }) => (
  <span
    class="leads"
    role="img"
    aria-label={label}
    title={label}
    style={{ "--icon": `url("${of}")` }}
  />
);
