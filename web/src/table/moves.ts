// What a player does at the table.

import { computed } from "@preact/signals";
import { type Laid, rankOf, sorted } from "../cards/cards";
import { canBeat, meantByDrag } from "../cards/combinations";
import { cue } from "../game/shown";
import { isDaily, isMyTurn, isOnAutoplay, isUnderWay, playToBeat } from "../game/table";
import { willOpenHand } from "../openhand/offer";
import { type Answer, isOnline, refusalIn, request } from "../server/link";
import type { Request } from "../server/types";
import { ask } from "../shell/Question";
import { chooseAmong } from "../wild/Chooser";
import { meantByWildDrag } from "../wild/dragging";
import { canBeatWithWilds, legalReadings, readingsOf } from "../wild/readings";
import { choice, ownTable } from "./ownTable";
import { hinted, isMoving, lastHint, movedFor, refusal, select, selected } from "./turn";
import { say } from "./words";

type ThisTurn = { table: string; turn: number };

/** The server's hints for one turn, and how many have been shown. */
let hints = { table: "", turn: -1, plays: [] as Laid[], shown: 0 };

/** Whether it is the player's turn, and all that they can do is pass. */
export const mustPass = computed(() => {
  const table = ownTable.value;
  const last = table && choice.value === "play" && playToBeat(table);
  if (!last) return false;
  const { hand, wild } = table;
  return !(wild ? canBeatWithWilds(hand, wild, last) : canBeat(hand, last.cards));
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
  const { hand, wild } = table;
  const last = isMyTurn(table) ? playToBeat(table) : null;
  pick(wild ? meantByWildDrag(cards, hand, wild, last) : meantByDrag(cards, last?.cards ?? null));
}

/** Selects one more of a rank, or none of it once all are selected. */
export function stepRank(rank: string) {
  const held = sorted(ownTable.value?.hand ?? []).filter((card) => rankOf(card) === rank);
  const free = held.find((card) => !selected.value.includes(card));
  if (held.length) toggle(free ? [free] : held);
}

export const bid = (amount: number) => move("bid", (at) => ({ type: "bid", amount, ...at }));

export const double = (on: boolean) =>
  move("double", (at) => ({ type: "double", on, open: willOpenHand.value || undefined, ...at }));

export async function pass() {
  if (choice.value === "bid") bid(0);
  else if (choice.value === "double") double(false);
  else if (await move("play", (at) => ({ type: "pass", ...at }))) selected.value = [];
}

export function play() {
  const [cards, table] = [selected.value, ownTable.value];
  if (!table || choice.value !== "play" || isMoving.value) return;
  if (!cards.length) return refuse("nothing_selected");
  if (!table.wild) return lay({ cards });
  if (hinted.value) return lay(hinted.value);
  const readings = legalReadings(cards, table.wild, playToBeat(table));
  if (readings.length > 1) return chooseAmong(readings, lay);
  // Where none is legal, the server is to say why.
  return lay(readings[0] ?? readingsOf(cards, table.wild)[0] ?? { cards });
}

const lay = ({ cards, as }: Laid) =>
  move("play", (at) => ({ type: "play", cards, as: as ?? undefined, ...at }));

export async function hint() {
  const table = ownTable.value;
  if (!table?.next || choice.value !== "play") return;
  const { turn } = table.next;
  if (hints.table !== table.table || hints.turn !== turn) {
    const answer = await move("play", (at) => ({ type: "hint", ...at }));
    if (answer?.type !== "hints") return;
    const plays = answer.plays.map((cards, at) => ({ cards, as: answer.as?.[at] }));
    hints = { table: table.table, turn, plays, shown: 0 };
  }
  const next = hints.plays[hints.shown++ % hints.plays.length];
  if (next) {
    pick(next.cards);
    lastHint.value = next;
    return;
  }
  // With nothing that beats the last play, the server has passed for us.
  select([]);
  movedFor.value = "hint";
}

/** Turning it on takes a second tap, because autoplay plays for the player's chips. */
export function switchAutoplay() {
  if (ownTable.value && isOnAutoplay(ownTable.value)) return setAutoplay(false);
  ask({
    title: say("ask_autoplay_title"),
    meaning: say(
      ownTable.value && isDaily(ownTable.value) ? "ask_autoplay_daily" : "ask_autoplay_meaning",
    ),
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
