// A friends' table between games. The server sends it whole whenever it changes.

import { signal } from "@preact/signals";
import { isOnline, refusalIn, request } from "../server/link";
import type { Mode, Party, Request } from "../server/types";
import { news, problem } from "../shell/messages";
import { ask } from "../shell/Question";
import { panel } from "../shell/views";
import { exitTable } from "../table/ownTable";
import { say } from "./words";

export const party = signal<Party | null>(null);

/** Lets its holder watch, and take no seat. It is known before the first `party` comes. */
export const watchCode = signal<string | null>(null);

export const friendsPanel = panel("friends");
export const sheetPanel = panel("sheet");

export function takeParty(told: Party) {
  party.value = told;
  watchCode.value = told.watch_code;
  news.value = null;
  friendsPanel.close();
}

/** There is no reason where the player left of their own accord. */
export function loseParty(reason?: string | null) {
  party.value = watchCode.value = null;
  if (reason) news.value = { say: () => say.ifKnown(`news_party_${reason}`), isBad: true };
}

export const openParty = (room: string, mode: Mode, isSlow: boolean) =>
  send({ type: "party_open", room, mode, slow: isSlow || undefined });

export const joinParty = (code: string) => send({ type: "party_join", code });

export const setReady = (on: boolean) => send({ type: "party_ready", on });

export const setBots = (on: boolean) => send({ type: "party_bots", on });

export function rematch() {
  if (isOnline.value) exitTable();
  setReady(true);
}

export function askToLeave() {
  const { seats = [], played = 0 } = party.value ?? {};
  const isLast = seats.filter(Boolean).length === 1;
  ask({
    title: say("ask_part_title"),
    meaning: say(!isLast ? "ask_part_meaning" : played ? "ask_part_sheet" : "ask_part_last"),
    no: say("ask_part_no"),
    yes: say("leave"),
    onYes: () => send({ type: "party_leave" }),
    while: () => party.value !== null,
  });
}

export function askToChangeInvitation() {
  ask({
    title: say("ask_invitation_title"),
    meaning: say("ask_invitation_meaning"),
    no: say("ask_invitation_no"),
    yes: say("ask_invitation_yes"),
    onYes: () => send({ type: "party_new_code" }),
    while: () => party.value !== null && party.value.seat === party.value.host,
  });
}

export function askToRemove(seat: number, name: string) {
  ask({
    title: say("ask_remove_title"),
    meaning: say("ask_remove_meaning", { name }),
    no: say("ask_remove_no"),
    yes: say("ask_remove_yes"),
    onYes: () => send({ type: "party_remove", seat }),
    // A yes must not fall on whoever has taken that seat since the question was asked.
    while: () => party.value?.seats[seat]?.name === name,
  });
}

async function send(fields: Request) {
  problem.value = null;
  const refusal = refusalIn(await request(fields));
  if (refusal) problem.value = refusal;
}
