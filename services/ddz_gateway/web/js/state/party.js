// A friends' table between games. The server sends it whole whenever it changes.

import { request } from "../net/link.js";
import { exitTable } from "./game.js";
import { clearLink, linked } from "./links.js";
import { closeMatching } from "./matching.js";
import { state, update } from "./store.js";

/** @import {Party} from "../net/frames.js" */

/** @param {Party | null} party */
export function takeParty(party) {
  update({ party, dialog: party && state.dialog === "friends" ? null : state.dialog });
}

/** @param {string} room */
export const openParty = (room) => ask({ type: "party_open", room });

/** @param {string} code */
export const joinParty = (code) => ask({ type: "party_join", code });

export const leaveParty = () => ask({ type: "party_leave" });

export const switchBots = () => ask({ type: "party_bots", on: !state.party?.bots });

export const switchReady = () =>
  ask({ type: "party_ready", on: !state.party?.seats[state.party.seat]?.ready });

export function rematch() {
  exitTable();
  ask({ type: "party_ready", on: true });
}

/** Once there is a socket, which for a newcomer is after they have chosen a name. */
export function followInvitation() {
  const code = linked("party");
  if (!code || state.link !== "online") return;
  clearLink();
  closeMatching();
  if (state.table?.outcome) exitTable();
  joinParty(code);
}

/** @param {object} fields */
async function ask(fields) {
  update({ problem: null });
  const answer = await request(fields);
  if (answer.type === "error" && answer.code !== "abandoned") update({ problem: answer.code });
}
