// What a player does at the table.

import { computed } from "@preact/signals";
import { rankOf, sorted } from "../cards/cards";
import { canBeat, meantByDrag } from "../cards/combinations";
import { cue } from "../game/shown";
import { cardsToBeat, isMyTurn, isOnAutoplay, isUnderWay } from "../game/table";
import { type Answer, isOnline, refusalIn, request } from "../server/link";
import type { Request } from "../server/types";
import { ask } from "../shell/Question";
import { choice, ownTable } from "./ownTable";
import { isMoving, movedFor, refusal, select, selected } from "./turn";
import { say } from "./words";

type ThisTurn = { table: string; turn: number };

/** The server's hints for one turn, and how many have been shown. */
let hints = { table: "", turn: -1, plays: [] as string[][], shown: 0 };

/** Whether it is the player's turn, and all that they can do is pass. */
export const mustPass = computed(() => {
  const table = ownTable.value;
  const last = table && choice.value === "play" && cardsToBeat(table);
  return Boolean(last && !canBeat(table.hand, last));
});

export function pick(cards: string[]) {
  select(cards);
  cue({ type: "select" }, ownTable.value?.table);
}

export function toggle(cards: string[]) {
  const kept = selected.value.filter((card) => !cards.includes(card));
  pick([...kept, ...cards.filter((card) => !selected.value.includes(card))]);
}

/** A drag that begins a selection picks out the chain within it. */
export function sweep(cards: string[]) {
  const table = ownTable.value;
  if (selected.value.length || !table) return toggle(cards);
  pick(meantByDrag(cards, isMyTurn(table) ? cardsToBeat(table) : null));
}

/** Selects one more of a rank, or none of it once all are selected. */
export function stepRank(rank: string) {
  const held = sorted(ownTable.value?.hand ?? []).filter((card) => rankOf(card) === rank);
  const free = held.find((card) => !selected.value.includes(card));
  if (held.length) toggle(free ? [free] : held);
}

export const bid = (amount: number) => move("bid", (at) => ({ type: "bid", amount, ...at }));

export const double = (on: boolean) => move("double", (at) => ({ type: "double", on, ...at }));

export async function pass() {
  if (choice.value === "bid") bid(0);
  else if (choice.value === "double") double(false);
  else if (await move("play", (at) => ({ type: "pass", ...at }))) selected.value = [];
}

export function play() {
  const cards = selected.value;
  if (cards.length) move("play", (at) => ({ type: "play", cards, ...at }));
  else if (choice.value === "play") refuse("nothing_selected");
}

export async function hint() {
  const table = ownTable.value;
  if (!table?.next || choice.value !== "play") return;
  const { turn } = table.next;
  if (hints.table !== table.table || hints.turn !== turn) {
    const answer = await move("play", (at) => ({ type: "hint", ...at }));
    if (answer?.type !== "hints") return;
    hints = { table: table.table, turn, plays: answer.plays, shown: 0 };
  }
  const next = hints.plays[hints.shown++ % hints.plays.length];
  if (next) return pick(next);
  // With nothing that beats the last play, the server has passed for us.
  select([]);
  movedFor.value = "hint";
}

/** Turning it on takes a second tap, because autoplay plays for the player's chips. */
export function switchAutoplay() {
  if (ownTable.value && isOnAutoplay(ownTable.value)) return setAutoplay(false);
  ask({
    title: say("ask_autoplay_title"),
    meaning: say("ask_autoplay_meaning"),
    no: say("ask_autoplay_no"),
    yes: say("ask_autoplay_yes"),
    onYes: () => setAutoplay(true),
    while: () => isUnderWay(ownTable.value),
  });
}

export async function setAutoplay(on: boolean) {
  select([]);
  refuse(refusalIn(await request({ type: "autoplay", table: ownTable.value?.table ?? "", on })));
}

/** Resolves with the answer, or with null if the move was refused or was not ours to make. */
async function move(
  kind: typeof choice.value,
  requestAt: (turn: ThisTurn) => Request,
): Promise<Answer | null> {
  const table = ownTable.value;
  if (!table?.next || isMoving.value || choice.value !== kind) return null;
  if (!isOnline.value) return refuse("offline");
  isMoving.value = true;
  refusal.value = movedFor.value = null;
  // A move names its turn, so it can be sent again without ever landing on a later one.
  const answer = await request(
    requestAt({ table: table.table, turn: table.next.turn }),
    () => true,
  );
  isMoving.value = false;
  return answer.type === "error" ? refuse(refusalIn(answer)) : answer;
}

function refuse(code: string | null): null {
  if (code && isUnderWay(ownTable.value)) {
    refusal.value = code;
    cue({ type: "refused" }, ownTable.value?.table);
  }
  return null;
}
