// The server's time, since a phone's own clock may be minutes out.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { sayDate } from "../language/figures";
import { say } from "./words";

const DAY_SECONDS = 86_400;

let aheadMs = 0;

export function setClock(now: number) {
  aheadMs = now - Date.now();
}

export const serverTime = () => Date.now() + aheadMs;

/** Renders the component again each second, for a countdown. */
export function useTicks() {
  const ticks = useSignal(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => ticks.value++, 1000);
    return () => clearInterval(timer);
  }, []);
  return ticks.value;
}

/** As "in 4:05", or a date where that is over a day away. */
export function sayWhen(time: number): string {
  const seconds = Math.ceil((time - serverTime()) / 1000);
  if (seconds <= 0) return say("inAMoment");
  if (seconds >= DAY_SECONDS) return sayDate(time);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return say("inTime", { time: clock.replace(/^(00:)?0?/, "") });
}
