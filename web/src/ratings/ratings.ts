// The leaderboard and a player's career, which only a server with a database has.

import { signal } from "@preact/signals";
import { sayProblem } from "../language/problems";
import { call, latestReply } from "../server/http";
import type { ReplyOf } from "../server/types";
import { panel } from "../shell/views";
import { say } from "./words";

export type Board = ReplyOf<"GET /api/leaderboard">;
export type Career = ReplyOf<"GET /api/players/{player}">;

/** Null until the server has said. */
export const hasRatings = signal<boolean | null>(null);

export const boardPanel = panel("leaderboard");
export const board = latestReply<Board>();
export const period = signal<Board["period"]>("all");

export const careerPanel = panel("career");
export const career = latestReply<Career>();
let shownPlayer = "";

export async function askWhetherRated() {
  const { value } = await call("GET /api/features");
  if (value) hasRatings.value = value.ratings;
}

export function openBoard(wanted = period.value) {
  period.value = wanted;
  board.load(call("GET /api/leaderboard", { query: { period: wanted } }));
  boardPanel.open();
}

/** By default, the one that was open last. */
export function openCareer(player = shownPlayer) {
  if (!player) return;
  shownPlayer = player;
  career.load(call("GET /api/players/{player}", { path: { player } }));
  careerPanel.open();
}

export const sayRatingsProblem = (code: string) =>
  code === "unavailable" ? say("ratingsAway") : sayProblem(code);
