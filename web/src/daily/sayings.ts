import { signed } from "../language/figures";
import type { Day, Deal } from "./daily";
import { say } from "./words";

export const sayPoints = (points: number) =>
  points === 1 ? say("onePoint") : say("points", { points });

export const sayStreak = ({ streak }: Day) => streak > 0 && say("streak", { days: streak });

export const sayPar = ({ par }: Deal) => par !== null && say("parScore", { score: signed(par) });

export function sayVerdict({ points, given_up }: Deal): string {
  if (points === null) return say("awaitingPar");
  return given_up ? say("givenUp") : say.ifKnown(`deal_${points}`);
}
