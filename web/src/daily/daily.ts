// The player's daily deals and the day's list. No frame tells of par, so the page asks.

import { computed, effect, signal } from "@preact/signals";
import { isDaily, isUnderWay } from "../game/table";
import { call, latestReply } from "../server/http";
import { isOnline } from "../server/link";
import type { ReplyOf } from "../server/types";
import { player } from "../session/player";
import { POLL_MS, poll } from "../shell/timing";
import { panel } from "../shell/views";
import { ownTable } from "../table/ownTable";

export type Day = ReplyOf<"GET /api/me/daily">;
export type Deal = Day["deals"][number];
export type List = ReplyOf<"GET /api/daily">;

export const DEALS = 6;
export const TABS = ["deals", "today", "yesterday"] as const;

const DAY_MS = 86_400_000;
// Par has nearly always been played by then, and the result is not yet shown.
const PAR_MS = 1000;

export const dailyPanel = panel("daily");
export const tab = signal<(typeof TABS)[number]>("deals");
export const list = latestReply<List>();
export const today = signal<Day | null>(null);
/** Why `today` could not be read. */
export const failure = signal<string | null>(null);
/** When the next day begins, by this device's clock. */
export const nextDayAt = signal(0);

/** The deals of the day on which the player's table began, which after midnight is not today. */
const dayOfTable = signal<{ table: string; deals: Deal[] } | null>(null);
const dailyTable = computed(() =>
  ownTable.value && isDaily(ownTable.value) ? ownTable.value.table : "",
);
const isPlaying = computed(() => isUnderWay(ownTable.value));

// Raised by every reading, so that a slow reply cannot undo a later one.
let version = 0;

/** Undefined until the server has said; null for a deal that it has given back. */
export function dealAt(table: string): (Deal & { number: number }) | null | undefined {
  if (dayOfTable.value?.table !== table) return undefined;
  const { deals } = dayOfTable.value;
  const deal = deals.find((one) => one.table === table);
  return deal ? { ...deal, number: deals.indexOf(deal) + 1 } : null;
}

export async function refreshDaily() {
  const [asked, table] = [++version, dailyTable.peek()];
  const { value, code } = await call("GET /api/me/daily");
  const isTodays = !table || value?.deals.some((deal) => deal.table === table);
  const its = isTodays ? value : (await call("GET /api/me/daily", { query: { table } })).value;
  if (asked !== version) return;
  failure.value = code ?? null;
  if (its) dayOfTable.value = { table, deals: its.deals };
  if (!value) return;
  const isListStale =
    value.day !== today.value?.day || countScored(value) !== countScored(today.value);
  today.value = value;
  nextDayAt.value = Date.now() + value.ms_to_next_day;
  if (isListStale && dailyPanel.isOpen()) showTab(tab.value);
}

const countScored = (day: Day | null) => day?.deals.filter((deal) => deal.points !== null).length;

function isOutOfDate() {
  if (failure.value || Date.now() >= nextDayAt.value) return true;
  if (dailyTable.value && dealAt(dailyTable.value) === undefined) return true;
  const deals = [...(today.value?.deals ?? []), ...(dayOfTable.value?.deals ?? [])];
  return deals.some((deal) => deal.points === null);
}

export function followDaily() {
  effect(() => {
    const [table, isIdle] = [dailyTable.value, !isPlaying.value];
    if (isOnline.value && (table || !today.peek())) refreshDaily();
    if (table && isIdle) setTimeout(() => isOutOfDate() && refreshDaily(), PAR_MS);
  });
  poll(POLL_MS, () => isOnline.value && !isPlaying.value && isOutOfDate() && refreshDaily());
}

export function forgetDaily() {
  version++;
  today.value = dayOfTable.value = failure.value = null;
}

export function openDaily() {
  showTab(today.value?.deals_left === 0 ? "today" : "deals");
  refreshDaily();
  dailyPanel.open();
}

export function showTab(wanted: typeof tab.value) {
  tab.value = wanted;
  if (wanted === "deals" || !today.value) return;
  const day = new Date(Date.parse(today.value.day) - (wanted === "yesterday" ? DAY_MS : 0));
  const query = { day: day.toISOString().slice(0, 10), player: player.value?.id ?? "" };
  list.load(call("GET /api/daily", { query }));
}
