// Watching a game. It has a socket of its own, which never says `hello`: so it needs no account,
// and a link that is opened beside a live game does not take that game over.

import { signal } from "@preact/signals";
import { cue, isPlaying } from "../game/shown";
import { afterEvent, fromRecord, fromSnapshot, isUnderWay, type Table } from "../game/table";
import { isForMembers } from "../members/members";
import { call } from "../server/http";
import { lastingSocket } from "../server/socket";
import type { Frame, Intermission, TableEvent } from "../server/types";
import { recall } from "../shell/storage";
import { panel } from "../shell/views";
import { hear } from "../talk/talk";

export interface Watch {
  /** A table's id, or the code of a friends' table. */
  target: string;
  link: "connecting" | "online" | "offline";
  table: Table | null;
  /** A friends' table, while no game is on. */
  intermission: Intermission | null;
  /** The code of why nothing more will come. */
  ended: string | null;
}

// A code has 8 characters, and a table's id 20 or more.
const TABLE_ID = /^[\w.-]{20,64}$/;

export const watch = signal<Watch | null>(null);
export const watchPanel = panel("watch");

/** Whether the last greeting was made in the knowledge that only members may watch. */
let hasGreetedAsMember = false;

const socket = lastingSocket({
  greeting() {
    const target = watch.value?.target ?? "";
    hasGreetedAsMember = isForMembers.value;
    const token = (hasGreetedAsMember && recall("token")) || undefined;
    return TABLE_ID.test(target)
      ? { type: "watch", table: target, token }
      : { type: "watch", code: target, token };
  },
  onFrame,
  onDrop: () => change({ link: "offline" }),
});

/** Takes a table's id, the code of a friends' table, or a link to either. */
export function startWatching(typed: string) {
  const target = /#(?:watch|party)=([\w.-]+)/.exec(typed)?.[1] ?? typed.trim();
  // The player's own turn must not be hidden behind another table.
  if (isPlaying.value || watch.value?.target === target) return;
  watchPanel.open();
  watch.value = { target, link: "connecting", table: null, intermission: null, ended: null };
  socket.open();
}

export function stopWatching() {
  socket.close();
  watch.value = null;
}

export function watchAgain() {
  change({ link: "connecting", ended: null });
  socket.open();
}

/** Frames that waited while the page slept carry clocks that have run on since. */
export function wakeWatch() {
  if (watch.value?.link === "online" && isUnderWay(watch.value.table)) socket.open();
  else socket.check();
}

function onFrame(frame: Frame) {
  const table = watch.value?.table;
  if (frame.type === "table") {
    change({ link: "online", table: fromSnapshot(frame, Date.now()), intermission: null });
  } else if (frame.type === "intermission") {
    change({ link: "online", table: endedTable(), intermission: frame });
  } else if (frame.type === "watchers") {
    if (frame.table === table?.table) change({ table: { ...table, watchers: frame.count } });
  } else if (frame.type === "said") {
    hear(frame);
  } else if (frame.type === "unwatched") {
    end(frame.reason);
  } else if (frame.type === "error") {
    takeRefusal(frame.code);
  } else if ("seq" in frame) {
    takeEvent(frame);
  }
}

function takeEvent(event: TableEvent) {
  const before = watch.value?.table;
  if (before?.table !== event.table) return;
  change({ table: afterEvent(before, event, Date.now()) });
  cue(event, event.table);
  if (event.type === "finished" && watch.value?.target === event.table) socket.close();
}

async function takeRefusal(code: string) {
  if (code === "unauthorized" && hasGreetedAsMember) return end("members_only");
  // Otherwise `unauthorized` is about a greeting that came late.
  if (["unavailable", "rate_limited", "unauthorized"].includes(code)) return socket.retry();
  if (code !== "unknown_table") return end(code);
  // The game may have ended before the link was opened, or while the line was down.
  socket.close();
  const asked = watch.value;
  const reply = await call("GET /api/games/{table}", { path: { table: asked?.target ?? "" } });
  if (watch.value !== asked) return;
  if (reply.value) change({ link: "online", table: fromRecord(reply.value, null) });
  else end(reply.code === "not_found" ? code : reply.code);
}

function end(ended: string) {
  socket.close();
  change({ link: "online", ended, intermission: null, table: endedTable() });
}

/** A result stays in view until the next game. A game whose end we missed does not. */
const endedTable = () => (watch.value?.table?.outcome ? watch.value.table : null);

function change(changes: Partial<Watch>) {
  if (watch.value) watch.value = { ...watch.value, ...changes };
}
