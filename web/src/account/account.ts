// Making and changing an account: its name, face and password; signing in and out; and deleting it.

import { signal } from "@preact/signals";
import { skipLastResult } from "../lobby/welcome";
import { invitationCode, invitationPanel, wantedName } from "../members/members";
import { call, type Reply } from "../server/http";
import { refreshPlayer, takePlayer } from "../session/player";
import { begin, forgetAccount } from "../session/session";
import { news, problem } from "../shell/messages";
import { ask } from "../shell/Question";
import { recall, remember } from "../shell/storage";
import { panel } from "../shell/views";
import { say } from "./words";

export const accountPanel = panel("account");
export const signInPanel = panel("sign_in");
export const addPasswordPanel = panel("add_password");
export const changePasswordPanel = panel("change_password");
export const deletePanel = panel("delete");

export const isBusy = signal(false);
/** What the player signed in with, until they have chosen a password. It outlasts a refresh. */
export const resetCode = signal(recall("resetCode"));

export function keepResetCode(code: string | null) {
  resetCode.value = code;
  remember("resetCode", code);
}

export async function signUp(name: string) {
  // Another tab may have signed up meanwhile, and its token is the only key to that account.
  if (!recall("token")) {
    const invitation = invitationCode.value || undefined;
    const made = await attempt(call("POST /api/players", { body: { name, invitation } }));
    if (!made) return explainRefusal(name);
    remember("token", made.token);
  }
  begin();
}

/** Shows the refusal beside the field that can mend it. */
function explainRefusal(name: string) {
  const code = problem.value;
  const needsInvitation = code === "invitation_needed";
  wantedName.value = name;
  if (needsInvitation) invitationPanel.open();
  else invitationPanel.close();
  // Somebody who has given no invitation yet has done nothing wrong.
  problem.value = needsInvitation && !invitationCode.value ? null : code;
}

export async function signIn(username: string, password: string) {
  // A reset code works again on the device that used it.
  const session = await attempt(
    twiceIfLost(() => call("POST /api/sessions", { body: { username, password } })),
  );
  if (!session) return;
  forgetAccount();
  remember("token", session.token);
  skipLastResult();
  begin();
  if (!session.with_reset_code) return;
  keepResetCode(password);
  changePasswordPanel.open();
}

/** Somebody who came in with a reset code has no other way back. */
export function askToSignOut() {
  if (!resetCode.value) return signOut();
  ask({
    title: say("ask_sign_out_title"),
    meaning: say("ask_sign_out_meaning"),
    no: say("ask_sign_out_no"),
    yes: say("ask_sign_out_yes"),
    onNo: changePasswordPanel.open,
    onYes: signOut,
    while: () => resetCode.value !== null,
  });
}

const signOut = () => leaveAccount(call("DELETE /api/sessions/current"));

export async function editProfile(body: { name?: string; avatar?: number }) {
  const changed = await attempt(twiceIfLost(() => call("PATCH /api/me", { body })));
  if (!changed) return;
  takePlayer(changed);
  if (body.name) confirm("saved_name");
}

export async function addPassword(username: string, password: string) {
  const add = async () => {
    const reply = await call("POST /api/me/password", { body: { username, password } });
    if (!isLost(reply) && reply.code !== "has_password") return reply;
    // Only the reply may have been lost.
    const { value } = await refreshPlayer();
    if (!value) return NO_REPLY;
    return value.username ? { value } : reply;
  };
  const changed = await attempt(add());
  if (changed) takePlayer(changed);
}

/** The player's user name may come long after a request whose reply was lost. */
export function noteUsername(username: string | null | undefined) {
  if (!username || !addPasswordPanel.isOpen()) return;
  addPasswordPanel.close();
  confirm("saved_password_added");
}

export async function changePassword(present: string, wanted: string) {
  const changeFrom = (password: string) =>
    call("PUT /api/me/password", { body: { password, new_password: wanted } });
  const change = async () => {
    const reply = await changeFrom(present);
    if (!isLost(reply)) return reply;
    // If only the reply was lost, the new password is the present one by now.
    const check = await changeFrom(wanted);
    if (check.value) return check;
    return check.code === "wrong_present_password" ? reply : NO_REPLY;
  };
  const changed = await attempt(change());
  // The password has been changed elsewhere since the code was used.
  if (problem.value === "wrong_present_password") keepResetCode(null);
  if (!changed) return;
  takePlayer(changed);
  keepResetCode(null);
  changePasswordPanel.close();
  confirm("saved_password_changed");
}

export async function deleteAccount(password: string) {
  if (await leaveAccount(call("DELETE /api/me", { body: { password } }))) confirm("accountDeleted");
}

/** Resolves with whether the call has put an end to the token. */
async function leaveAccount(asked: Promise<Reply<object>>): Promise<boolean> {
  const leave = async () => {
    const reply = await asked;
    if (!isLost(reply)) return reply;
    // If only the reply was lost, the token and its cookie lead to nobody by now.
    const { value } = await call("GET /api/sessions/current");
    if (!value) return NO_REPLY;
    return value.player ? reply : { value: {} };
  };
  if (!(await attempt(leave()))) return false;
  forgetAccount();
  return true;
}

const NO_REPLY = { code: "no_reply" };

const isLost = (reply: Reply<unknown>) => reply.code === "unavailable";

/** For a call that is safe to repeat. */
async function twiceIfLost<T>(send: () => Promise<Reply<T>>): Promise<Reply<T>> {
  const first = await send();
  const reply = isLost(first) ? await send() : first;
  return isLost(reply) ? NO_REPLY : reply;
}

function confirm(key: Parameters<typeof say>[0]) {
  news.value = { say: () => say(key) };
}

async function attempt<T>(asked: Promise<Reply<T>>): Promise<T | undefined> {
  isBusy.value = true;
  problem.value = news.value = null;
  const { value, code } = await asked;
  isBusy.value = false;
  problem.value = code ?? null;
  return value;
}
