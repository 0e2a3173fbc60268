// The player's own table: taking in its frames, and coming to and going from it.

import { batch, computed, signal } from "@preact/signals";
import { cue, shownTable } from "../game/shown";
import {
  afterEvent,
  fromSnapshot,
  isDaily,
  isMyTurn,
  isOnAutoplay,
  isPractice,
  isUnderWay,
  type Table,
} from "../game/table";
import { request } from "../server/link";
import type { TableEvent, TableSnapshot } from "../server/types";
import { refreshPlayer } from "../session/player";
import { stage } from "../session/session";
import { news, problem } from "../shell/messages";
import { ask } from "../shell/Question";
import { recall, remember } from "../shell/storage";
import { closePanels, isOnTop } from "../shell/views";
import { wantsNoMotion } from "../ui/motion";
import { movedFor, refusal, select, selected } from "./turn";
import { say } from "./words";

export const DEAL_MS = 2600;

/** The player may have left it for the lobby. */
export const ownTable = signal<Table | null>(null);
export const isDealing = signal(false);
const isThere = signal(false);
let dealTimer = 0;

export const isAtTable = computed(() => isThere.value && ownTable.value !== null);

/** Whether the player has a game that goes on. Practice that they have quit is as good as over. */
export const isSeated = computed(() => {
  const table = ownTable.value;
  return table !== null && isUnderWay(table) && (isThere.value || !isPractice(table));
});

/** Which controls are the player's to use now. */
export const choice = computed(() => {
  const table = ownTable.value;
  if (!table || table !== shownTable.value || isDealing.value) return null;
  if (!isMyTurn(table) || isOnAutoplay(table)) return null;
  return table.phase === "bidding" ? "bid" : table.phase === "doubling" ? "double" : "play";
});

/** Whether the player walked away from that table, in which case nothing drags them back. */
const hasLeft = (table: string) => recall("left") === table;

/** The player's seat, if that is the last table that this browser sat at. */
export function rememberedSeat(table: string): number | null {
  const [last, seat] = (recall("seat") ?? "").split(" ");
  return last === table ? Number(seat) : null;
}

/** `isReturning` where the player had this seat before the socket opened. */
export function takeSnapshot(frame: TableSnapshot, isReturning: boolean) {
  const isNew = ownTable.value?.table !== frame.table;
  const isRedealt = !isNew && ownTable.value?.redeals !== frame.redeals;
  const table = fromSnapshot(frame, Date.now());
  ownTable.value = table;
  stage.value = "entered";
  if (isRedealt && isThere.value) return showDeal(table, isReturning);
  if (!isNew) return keepHeldCards(table);
  remember("seat", `${table.table} ${table.seat}`);
  isThere.value = !hasLeft(table.table);
  if (isThere.value) sitDown(table, isReturning);
  // A refresh may have cut off the request.
  else if (!isOnAutoplay(table)) sendLeave(table);
}

function sitDown(table: Table, isReturning: boolean) {
  closePanels();
  problem.value = news.value = movedFor.value = null;
  if (refusal.value !== "too_late") refusal.value = null;
  if (!isReturning) cue({ type: "seated" }, table.table);
  showDeal(table, isReturning);
}

function showDeal(table: Table, isReturning: boolean) {
  selected.value = [];
  isDealing.value =
    !isReturning &&
    table.history.length === 0 &&
    (table.next?.ms_left ?? 0) > 2 * DEAL_MS &&
    !wantsNoMotion();
  clearTimeout(dealTimer);
  if (!isDealing.value) return;
  cue({ type: "deal" }, table.table);
  dealTimer = window.setTimeout(() => {
    isDealing.value = false;
  }, DEAL_MS);
}

export function takeEvent(event: TableEvent) {
  const before = ownTable.value;
  if (before?.table !== event.table) return;
  const table = afterEvent(before, event, Date.now());
  const isNewTurn = table.next?.turn !== before.next?.turn;
  ownTable.value = table;
  keepHeldCards(table);
  if (isNewTurn) refusal.value = null;
  if ("by" in event && event.by === "timeout" && event.seat === table.seat) {
    movedFor.value = event.type;
  } else if (isNewTurn && isMyTurn(table)) {
    movedFor.value = null;
  }
  // Quick bidders do not wait for our animation.
  if (table.phase !== "bidding") isDealing.value = false;
  cue(event, table.table);
  if (!table.outcome) return;
  refreshPlayer();
  if (hasLeft(table.table) && isPractice(table)) exitTable();
}

function keepHeldCards({ hand, outcome }: Table) {
  selected.value = outcome ? [] : selected.value.filter((card) => hand.includes(card));
}

/** A game whose end the player missed. Where it does not open, the lobby tells of its result. */
export function showEnded(table: Table, { opens }: { opens: boolean }) {
  remember("seat", `${table.table} ${table.seat}`);
  ownTable.value = table;
  isThere.value = opens && !hasLeft(table.table);
  isDealing.value = false;
  select([]);
  if (hasLeft(table.table) && isPractice(table)) exitTable();
}

/** The table's way out: at once when the game is over, and otherwise after a question. */
export function goFromTable() {
  const table = ownTable.value;
  if (!table || table.outcome) return exitTable();
  const way = isDaily(table) ? "giveUp" : isPractice(table) ? "quit" : "leave";
  ask({
    title: say(`ask_${way}_title`),
    meaning: say(`ask_${way}_meaning`),
    no: say(`ask_${way}_no`),
    yes: say(`ask_${way}_yes`),
    onYes: () => leaveTable(table),
    while: () => isUnderWay(ownTable.value),
  });
}

function leaveTable(table: Table) {
  remember("left", table.table);
  batch(() => {
    isThere.value = isDealing.value = false;
    select([]);
  });
  sendLeave(table);
}

function sendLeave(left: Table) {
  const { table } = left;
  const isWanted = () => hasLeft(table) && isUnderWay(ownTable.value);
  request({ type: isPractice(left) ? "resign" : "leave", table }, isWanted);
}

export function returnToTable() {
  if (!ownTable.value?.outcome && !isSeated.value) return;
  remember("left", null);
  isThere.value = true;
  problem.value = null;
}

export function exitTable() {
  if (ownTable.value) remember("seen", ownTable.value.table);
  batch(() => {
    if (isOnTop("table")) problem.value = null;
    ownTable.value = refusal.value = null;
  });
}
