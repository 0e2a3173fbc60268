// Finding out from `welcome` where the player stands, and what they missed.

import { batch } from "@preact/signals";
import { fromRecord, isUnderWay, type Table } from "../game/table";
import { closeMatching, isCancelling, resumeMatching, wait } from "../matching/matching";
import { call, type Reply } from "../server/http";
import type { Welcome } from "../server/types";
import { stage } from "../session/session";
import { inThisTab, recall, remember } from "../shell/storage";
import { pause } from "../shell/timing";
import { exitTable, isAtTable, ownTable, rememberedSeat, showEnded } from "../table/ownTable";

const RECORD_RETRY_MS = 2000;
// After this long, a result no longer opens by itself.
const JUST_ENDED_MS = 5 * 60_000;

let latest: Welcome | null = null;
let isNewHere = false;

export function forgetWelcome() {
  latest = null;
}

/** Whatever game an account played before it signed in here, it saw the result elsewhere. */
export function skipLastResult() {
  isNewHere = true;
}

export async function takeWelcome(frame: Welcome) {
  latest = frame;
  if (isNewHere) remember("seen", frame.last_game);
  isNewHere = false;
  if (frame.state === "playing") return;

  let room = wait.value?.room ?? frame.room ?? inThisTab.recall("matching");
  const ended = frame.last_game;
  const isOnScreen = ownTable.value?.table === ended && !isUnderWay(ownTable.value);
  if (ended && ended !== recall("seen") && !isOnScreen) {
    const wasSeatedThere = rememberedSeat(ended) !== null && !isUnderWay(ownTable.value);
    // A wait that led to this very game is over.
    if (!wasSeatedThere && !frame.room) room = null;
    const matchingBefore = wait.value?.room;
    await catchUp(frame, ended);
    const hasActedSince = wait.value?.room !== matchingBefore;
    if (latest !== frame || isUnderWay(ownTable.value) || hasActedSince) return;
  } else if (!isOnScreen) {
    ownTable.value = null;
    stage.value = "entered";
  }
  if (isCancelling.value) return;
  if (room) resumeMatching(room, frame.state === "queued" && frame.room === room);
  else closeMatching();
}

/** A game that ended while we were away, or whose result was on the screen before a refresh. */
async function catchUp(frame: Welcome, id: string) {
  const shownBefore = ownTable.value?.table;
  let reply = await fetchEnded(id);
  while (reply.code && reply.code !== "not_found" && latest === frame) {
    await pause(RECORD_RETRY_MS);
    reply = await fetchEnded(id);
  }
  if (latest !== frame || ownTable.value?.table !== shownBefore) return;

  const wasFollowed = isAtTable.value || wait.value !== null;
  const isOld = !wasFollowed && Date.now() - (reply.value?.endedAt ?? 0) > JUST_ENDED_MS;
  const isInLobby = stage.value === "entered" && !wasFollowed;
  batch(() => {
    if (reply.value && !(isOld && rememberedSeat(id) === null)) {
      showEnded(reply.value.table, { opens: !isInLobby && !isOld });
    } else {
      exitTable();
      remember("seen", id);
    }
    stage.value = "entered";
  });
}

/** The record does not say which seat was ours, and names need not be unique. */
async function fetchEnded(id: string): Promise<Reply<{ table: Table; endedAt: number }>> {
  const { value: record, code } = await call("GET /api/games/{table}", { path: { table: id } });
  if (!record) return { code };
  let seat = rememberedSeat(id);
  if (seat === null) {
    const mine = await call("GET /api/me/games");
    if (!mine.value) return mine;
    seat = mine.value.games.find(({ table }) => table === id)?.seat ?? null;
  }
  if (seat === null) return { code: "not_found" };
  return { value: { table: fromRecord(record, seat), endedAt: record.finished_at } };
}
