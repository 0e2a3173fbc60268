// The player's socket, which sends again what is unanswered and still wanted.

import { computed, signal } from "@preact/signals";
import { call } from "./http";
import { lastingSocket, randomId } from "./socket";
import type { Frame, Request } from "./types";

/** In `blocked`, HTTP gets through and sockets do not. The last three do not mend themselves. */
export type LinkStatus =
  | "unopened"
  | "connecting"
  | "online"
  | "offline"
  | "blocked"
  | "replaced"
  | "banned"
  | "unauthorized";

/** The server's answer, or a refusal of the page's own: `offline` or `abandoned`. */
export type Answer = Exclude<Frame, { type: "error" }> | { type: "error"; code: string };

interface Owner {
  token: string;
  onFrame(frame: Frame): void;
  /** Asked before each attempt to connect. */
  stillHasAccount(): boolean;
}

interface Unanswered {
  fields: Request;
  wanted?: () => boolean;
  settle(answer: Answer): void;
}

const RESEND_MS = 1000;
const REPLACED = 4001;
const UNOPENED_UNTIL_SUSPECT = 2;

export const linkStatus = signal<LinkStatus>("unopened");
export const isOnline = computed(() => linkStatus.value === "online");

const unanswered = new Map<string, Unanswered>();
let owner: Owner;
/** Whether HTTP has worked since the last socket failed to open. */
let hasHttpWorked = false;
let amend = (fields: Request, _id: string) => fields;

const socket = lastingSocket({
  greeting: () => ({ type: "hello", token: owner.token }),
  onFrame: receive,
  onDrop(unopened) {
    dropOneOffRequests();
    // A server that is just back answers HTTP too. Only a socket that fails after that is blocked.
    const isSuspect = unopened >= UNOPENED_UNTIL_SUSPECT;
    if (!isSuspect) hasHttpWorked = false;
    if (!hasHttpWorked || linkStatus.value !== "blocked") linkStatus.value = "offline";
    if (isSuspect) findOutWhatIsDown();
  },
  mayDial() {
    if (!owner.stillHasAccount()) disconnect("replaced");
    return linkStatus.value !== "replaced";
  },
  mayReturn(closeCode) {
    if (closeCode === REPLACED) disconnect("replaced");
    return closeCode !== REPLACED;
  },
});

/** Connects, which takes the account from any other socket. */
export function connect(newOwner: Owner) {
  owner = newOwner;
  linkStatus.value = "connecting";
  socket.open();
}

/** Unanswered requests are abandoned, so that none goes out later or under another account. */
export function disconnect(status: LinkStatus) {
  socket.close();
  for (const id of [...unanswered.keys()]) settle(id, { type: "error", code: "abandoned" });
  linkStatus.value = status;
}

export const checkLink = socket.check;

/** Lets a feature add to each request, every time that it is sent. */
export function amendRequests(amendment: typeof amend) {
  amend = amendment;
}

/**
 * Without `wanted` a request is sent now or never, since a button must not act long after it was
 * pressed: with no socket, the answer is `offline`. With `wanted` it is sent again, on any socket,
 * for as long as that is true. After that, the answer is `abandoned`.
 */
export function request(fields: Request, wanted?: () => boolean): Promise<Answer> {
  const id = randomId();
  return new Promise((settle) => {
    unanswered.set(id, { fields, wanted, settle });
    if (isOnline.value) send(fields, id);
    else dropOneOffRequests();
  });
}

/** The code of a refusal that the player should be told of. */
export const refusalIn = (answer: Answer): string | null =>
  answer.type === "error" && answer.code !== "abandoned" ? answer.code : null;

function receive(frame: Frame) {
  if (frame.type === "error" && (frame.code === "unauthorized" || frame.code === "banned")) {
    // An `unauthorized` with no `re` is about a hello that came late, not about the token.
    return frame.code === "banned" || frame.re ? disconnect(frame.code) : socket.retry();
  }
  const waiting = [...unanswered.keys()];
  if (frame.type === "welcome") linkStatus.value = "online";
  owner.onFrame(frame);
  if (frame.type === "welcome") waiting.forEach(resend);

  const id = frame.re ?? "";
  const mayPass = frame.type === "error" && ["unavailable", "rate_limited"].includes(frame.code);
  if (mayPass && unanswered.get(id)?.wanted) setTimeout(() => resend(id), RESEND_MS);
  else settle(id, frame);
}

async function findOutWhatIsDown() {
  const hadWorked = hasHttpWorked;
  hasHttpWorked = (await call("GET /api/notice")).value !== undefined;
  if (linkStatus.value === "offline" || linkStatus.value === "blocked") {
    linkStatus.value = hadWorked && hasHttpWorked ? "blocked" : "offline";
  }
}

function resend(id: string) {
  const pending = unanswered.get(id);
  if (!pending?.wanted?.()) settle(id, { type: "error", code: "abandoned" });
  else if (isOnline.value) send(pending.fields, id);
}

function send(fields: Request, id: string) {
  socket.send(JSON.stringify({ ...amend(fields, id), id }));
}

function settle(id: string, answer: Answer) {
  unanswered.get(id)?.settle(answer);
  unanswered.delete(id);
}

function dropOneOffRequests() {
  for (const [id, { wanted }] of unanswered) {
    if (!wanted) settle(id, { type: "error", code: "offline" });
  }
}
