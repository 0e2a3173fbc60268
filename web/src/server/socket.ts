// A socket that comes back by itself, and notices when it has gone silent.

import { batch } from "@preact/signals";
import type { Frame, Request } from "./types";

interface Keeper {
  /** The first frame of each new socket. */
  greeting(): Request;
  onFrame(frame: Frame): void;
  /** Told how many sockets in a row have not even opened. */
  onDrop(unopened: number): void;
  /** Asked before each attempt. */
  mayDial?(): boolean;
  /** Asked when the server closes one. */
  mayReturn?(closeCode: number): boolean;
}

const FIRST_RETRY_MS = 300;
// Attempts stay this close for longer than a failover takes.
const PROMPT_RETRY_MS = 2000;
const PROMPT_RETRIES = 12;
const LONGEST_RETRY_MS = 5000;
// A page cannot see WebSocket pings, so it asks for a sign of life itself.
const QUIET_MS = 4000;
const PATIENCE_MS = 3000;
const SLOW_ANSWER_MS = 2000;
const WELCOME_MS = 10_000;
const SHORTEST_OPENING_MS = 2000;
const SHORTEST_AFTER_SILENCE_MS = 250;
const LONGEST_OPENING_MS = 8000;
const SILENT_ATTEMPTS_TO_DOUBLE = 3;
const TRY_AGAIN = 1013;

/** Not `crypto.randomUUID`, which a page on plain HTTP does not have. */
export function randomId(): string {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}

export function lastingSocket({ greeting, onFrame, onDrop, mayDial, mayReturn }: Keeper) {
  let socket: WebSocket | null = null;
  let failures = 0;
  let unopened = 0;
  let silentAttempts = 0;
  let lastOpeningMs = 1000;
  let shortestOpeningMs = SHORTEST_OPENING_MS;
  let isProbing = false;
  // One timer serves each state in turn: the wait for a sign of life, or for the next attempt.
  let timer = 0;

  function open() {
    failures = unopened = 0;
    dial();
  }

  function dial() {
    close();
    if (mayDial?.() === false) return;
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const opened = new WebSocket(address);
    const dialedAt = performance.now();
    unopened++;
    opened.onopen = () => {
      unopened = silentAttempts = 0;
      lastOpeningMs = performance.now() - dialedAt;
      opened.send(JSON.stringify({ ...greeting(), id: randomId() }));
      after(WELCOME_MS, retry);
    };
    opened.onmessage = (message) => receive(JSON.parse(message.data));
    opened.onclose = ({ code }) => {
      // Refusals come during a failover too, and say nothing of why the last socket ended.
      if (!unopened && code !== TRY_AGAIN) shortestOpeningMs = SHORTEST_OPENING_MS;
      if (mayReturn?.(code) === false) close();
      else retry();
    };
    socket = opened;
    after(openingLimit(), giveUpOpening);
  }

  /**
   * After a socket has gone silent it may be very short: a load balancer can send connections to a
   * dead machine for most of a minute, and the next attempt will probably reach another. Otherwise
   * it must not be, or a stopped gateway's players would swamp the next with attempts. It grows, in
   * case the network has become slow. A browser opens one socket to a host at a time, so none race.
   */
  function openingLimit(): number {
    const growth = 2 ** Math.floor(silentAttempts / SILENT_ATTEMPTS_TO_DOUBLE);
    return Math.min(Math.max(3 * lastOpeningMs, shortestOpeningMs) * growth, LONGEST_OPENING_MS);
  }

  function giveUpOpening() {
    silentAttempts++;
    close();
    after(0, dial);
    onDrop(unopened);
  }

  function receive(frame: Frame) {
    isProbing = false;
    if (frame.type !== "error") failures = 0;
    after(QUIET_MS, probe);
    batch(() => onFrame(frame));
  }

  function send(text: string) {
    socket?.send(text);
    if (!isProbing) after(SLOW_ANSWER_MS, probe);
  }

  function probe() {
    isProbing = true;
    socket?.send(JSON.stringify({ type: "ping" }));
    after(PATIENCE_MS, () => {
      shortestOpeningMs = SHORTEST_AFTER_SILENCE_MS;
      retry();
    });
  }

  function retry() {
    close();
    const longest = failures < PROMPT_RETRIES ? PROMPT_RETRY_MS : LONGEST_RETRY_MS;
    const ceiling = Math.min(longest, FIRST_RETRY_MS * 2 ** failures++);
    // The jitter keeps a restarted gateway's players from all coming back at once.
    after(ceiling * (0.5 + Math.random() / 2), dial);
    onDrop(unopened);
  }

  /** After sleep or a change of network: finds out now, not at the next timer, how things stand. */
  function check() {
    if (socket?.readyState === WebSocket.OPEN) probe();
    else if (!socket && timer) dial();
  }

  function close() {
    clearTimeout(timer);
    timer = 0;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function after(delayMs: number, step: () => void) {
    clearTimeout(timer);
    timer = window.setTimeout(step, delayMs);
  }

  return { open, send, check, retry, close };
}
