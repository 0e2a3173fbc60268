// What an entrant and an organiser can do to a tournament.

import { batch, signal } from "@preact/signals";
import { newEntropy } from "../../proof/draws";
import { call, type Reply } from "../../server/http";
import type { BodyOf } from "../../server/types";
import { news, problem } from "../../shell/messages";
import { ask } from "../../shell/Question";
import { recall } from "../../shell/storage";
import { closePanels } from "../../shell/views";
import { openTournament, pagePanel, readAgain, wishedId } from "../following";
import { newPanel } from "../listing";
import { keepNotes } from "../notes";
import type { Standing, Tournament } from "../types";
import { asTournamentProblem } from "./refusals";
import { say } from "./words";

export const isBusy = signal(false);

/** Gives nothing where the server refused, or another request is on its way. */
async function attempt<T>(send: () => Promise<Reply<T>>) {
  if (isBusy.value) return;
  isBusy.value = true;
  problem.value = null;
  const { value, code } = await send();
  isBusy.value = false;
  if (code) problem.value = asTournamentProblem(code);
  readAgain();
  return value;
}

export async function create(body: BodyOf<"POST /api/tournaments">, alsoJoins: boolean) {
  const made = await attempt(() => call("POST /api/tournaments", { body }));
  if (!made) return;
  batch(() => {
    newPanel.close();
    openTournament(made.id);
  });
  if (alsoJoins) join(made.id);
}

export async function join(id: string) {
  const path = { id };
  await attempt(async () => {
    // The server must have committed itself before it learns the entropy.
    const before = await call("GET /api/tournaments/{id}", {
      path,
      query: { rows: "0", games: "0" },
    });
    if (!before.value) return before;
    const { commitment, you } = before.value;
    if (you && you.attendance !== "left") return before;
    const entropy = newEntropy();
    const joined = await call("POST /api/tournaments/{id}/join", { path, body: { entropy } });
    // The entropy of somebody who comes back is that of their first joining.
    if (joined.value && !you) keepNotes({ id: joined.value.id, commitment, entropy, games: [] });
    return joined;
  });
}

/** A newcomer goes to the form for a name, and comes back as an entrant. */
export function joinOrSignUp({ id, name }: Tournament) {
  if (recall("token")) return join(id);
  batch(() => {
    wishedId.value = id;
    closePanels();
    news.value = { say: () => say("nameToJoin", { name }) };
  });
}

function askTo(what: "withdraw" | "start" | "cancel" | "remove", send: () => unknown, values = {}) {
  ask({
    title: say(`ask_${what}_title`),
    meaning: say(`ask_${what}_meaning`, values),
    no: say("notNow"),
    yes: say(`ask_${what}_yes`),
    onYes: send,
    while: pagePanel.isOpen,
  });
}

export function leave({ id, state }: Tournament) {
  const send = () => attempt(() => call("POST /api/tournaments/{id}/leave", { path: { id } }));
  if (state === "open") send();
  else askTo("withdraw", send);
}

export const start = ({ id, entrants }: Tournament) =>
  askTo("start", () => attempt(() => call("POST /api/tournaments/{id}/start", { path: { id } })), {
    count: entrants,
  });

export const callOff = ({ id }: Tournament) =>
  askTo("cancel", () => attempt(() => call("POST /api/tournaments/{id}/cancel", { path: { id } })));

export function remove({ id }: Tournament, { id: player, name }: Standing) {
  const request = { path: { id }, body: { player } };
  askTo("remove", () => attempt(() => call("POST /api/tournaments/{id}/remove", request)), {
    name,
  });
}
