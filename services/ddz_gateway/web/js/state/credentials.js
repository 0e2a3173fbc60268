// A user name and password: adding them, signing in and out, and deleting the account.

import { createPassword, createSession, deletePlayer, deleteSession } from "../net/api.js";
import { remember } from "../storage.js";
import { begin, forgetAccount } from "./account.js";
import { state, update } from "./store.js";

/** @import {Reply} from "../net/api.js" */

/** @type {Record<string, string>} */
const OWN_WORDS = { malformed: "credentials", rate_limited: "password_tries" };

/** The account dialog's one form serves whichever of its three tasks is open. @type {(username: string, password: string) => Promise<void>} */
export async function submitCredentials(username, password) {
  if (state.dialog === "delete") {
    if (await attempt(deletePlayer(password))) forgetAccount(null);
  } else if (state.dialog === "sign_in") {
    const session = await attempt(createSession(username, password));
    if (!session) return;
    forgetAccount(null);
    remember("token", session.token);
    begin();
  } else {
    const player = await attempt(createPassword(username, password));
    if (player) update({ player });
  }
}

export async function signOut() {
  if (await attempt(deleteSession())) forgetAccount(null);
}

/** @type {<T>(call: Promise<Reply<T>>) => Promise<T | undefined>} */
async function attempt(call) {
  update({ busy: true, problem: null });
  const { value, code } = await call;
  update({ busy: false, problem: code ? (OWN_WORDS[code] ?? code) : null });
  return value;
}
