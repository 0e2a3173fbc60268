import { useLayoutEffect, useState } from "preact/hooks";
import { classes } from "../ui/classes";
import { say } from "./words";

const URGENT_SECONDS = 5;
const TICK_MS = 200;
// A server that works ends a turn sooner than this after its deadline.
const OVERDUE_SECONDS = 2;

const secondsUntil = (time: number | null) =>
  time === null ? null : Math.ceil((time - Date.now()) / 1000);

/** A server that is away keeps the turn, so with no word from it the clock shows no figure. */
export function Clock({ deadline }: { deadline: number | null }) {
  const [, setShown] = useState(secondsUntil(deadline));
  useLayoutEffect(() => {
    const timer = setInterval(() => setShown(secondsUntil(deadline)), TICK_MS);
    return () => clearInterval(timer);
  }, [deadline]);

  const left = secondsUntil(deadline);
  const count = left === null || left <= -OVERDUE_SECONDS ? null : Math.max(0, left);
  return (
    <span
      class={classes("clock", count !== null && count <= URGENT_SECONDS && "urgent")}
      role="timer"
      aria-label={count === null ? say("clockUnknown") : say("secondsLeft", { count })}
    >
      {count === null ? "…" : Math.min(count, 99)}
    </span>
  );
}
