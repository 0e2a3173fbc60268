// What the operator has to tell every player.

import { computed, signal } from "@preact/signals";
import { language } from "../language/language";
import { call } from "../server/http";
import { isOnline, linkStatus } from "../server/link";
import type { Wording } from "../server/types";
import { stage } from "../session/session";
import { problem } from "../shell/messages";
import { recall, remember } from "../shell/storage";
import { POLL_MS, poll } from "../shell/timing";
import { say } from "./words";

interface Notice {
  announcement: Wording | null;
  draining: boolean;
  reason: Wording | null;
}

const POLLS_PER_NOTICE = 5;

const notice = signal<Notice | null>(null);
/** As JSON, so that a changed one shows again. */
const dismissed = signal(recall("dismissed"));

/** Whether the server forgets everything when it stops. Null until it has said. */
export const savesNothing = signal<boolean | null>(null);

export const isDraining = computed(() => notice.value?.draining ?? false);

export function takeNotice(told: Partial<Notice> | null) {
  const { announcement = null, draining = false, reason = null } = told ?? {};
  notice.value = announcement || draining ? { announcement, draining, reason } : null;
  if (!draining && problem.value === "draining") problem.value = null;
  if (!notice.value) setDismissed(null);
}

export const dismissNotice = () => setDismissed(JSON.stringify(notice.value));

function setDismissed(json: string | null) {
  dismissed.value = json;
  remember("dismissed", json);
}

export function sayDraining(): string {
  const reason = notice.value?.reason?.[language.value] ?? "";
  return isDraining.value ? `${say("draining")} ${reason}`.trim() : "";
}

export function sayNotice(): string {
  if (JSON.stringify(notice.value) === dismissed.value) return "";
  return [notice.value?.announcement?.[language.value], sayDraining()].filter(Boolean).join("\n");
}

/** A newcomer has no socket yet, and an onlooker needs none. */
const hasNoSocket = () => stage.value === "naming" || linkStatus.value === "unopened";

export function pollNotice() {
  let polls = 0;
  refreshNotice();
  poll(POLL_MS, () => {
    const isDue = hasNoSocket() && ++polls % POLLS_PER_NOTICE === 0;
    if (isDue || savesNothing.value === null) refreshNotice();
  });
}

async function refreshNotice() {
  const { value } = await call("GET /api/notice");
  if (!value) return;
  savesNothing.value = value.nothing_is_saved ?? false;
  // A socket's word is newer.
  if (!isOnline.value) takeNotice(value);
}
