// A server that is only for members, and the invitation that makes one.

import { signal } from "@preact/signals";
import { call } from "../server/http";
import { panel } from "../shell/views";

export const isForMembers = signal(false);
/** From a link, or as it was typed. */
export const invitationCode = signal("");
export const invitationPanel = panel("invitation");
/** The name that was given before the invitation was asked for. */
export const wantedName = signal("");

export async function askWhetherForMembers() {
  const { value } = await call("GET /api/features");
  isForMembers.value = value?.signup === "invite";
  document.body.classList.toggle("for-members", isForMembers.value);
}
