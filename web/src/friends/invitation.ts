// Following a link to a friends' table, as soon as the player is free to.

import { signal } from "@preact/signals";
import { isUnderWay } from "../game/table";
import { cancelMatching, wait } from "../matching/matching";
import { isOnline } from "../server/link";
import { lastingSocket } from "../server/socket";
import { stage } from "../session/session";
import { afterChanges } from "../shell/timing";
import { exitTable, isAtTable, ownTable } from "../table/ownTable";
import { joinParty } from "./party";

/** The code of the table to join. */
export const invitation = signal<string | null>(null);
/** Whether a newcomer's invitation has turned out to lead nowhere. */
export const isInvitationDead = signal(false);

/** A game that was on when the invitation came. Its result stays until the player has seen it. */
let interrupted: string | undefined;
let checked = "";

export function invite(code: string) {
  invitation.value = code;
  isInvitationDead.value = false;
  interrupted = undefined;
}

export function followInvitations() {
  afterChanges(() => [invitation, stage, isOnline, ownTable].map(({ value }) => value), follow);
}

function follow() {
  const [code, table] = [invitation.value, ownTable.value];
  if (code && stage.value === "naming") return check(code);
  if (!code || !isOnline.value || stage.value !== "entered") return;
  if (isUnderWay(table)) interrupted = table?.table;
  if (isUnderWay(table) || (isAtTable.value && table?.table === interrupted)) return;
  invitation.value = null;
  if (wait.value) cancelMatching();
  exitTable();
  joinParty(code);
}

/** A newcomer cannot ask to join yet, but may ask to watch, which tells whether the table is there. */
const checker = lastingSocket({
  greeting: () => ({ type: "watch", code: checked }),
  onFrame(frame) {
    checker.close();
    if (frame.type !== "error" || frame.code !== "unknown_code" || invitation.value !== checked)
      return;
    invitation.value = null;
    isInvitationDead.value = true;
  },
  onDrop: () => checker.close(),
});

function check(code: string) {
  if (code === checked) return;
  checked = code;
  checker.open();
}
