// The HTTP routes. Paths are relative, so the game also works under a proxy's prefix.

/** @import {GameRecord, Profile, Room} from "./frames.js" */

const TIMEOUT_MS = 10_000;

/**
 * @template T
 * @typedef {{value: T, code?: undefined} | {value?: undefined, code: string}} Reply
 */

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function call(path, options) {
  try {
    const response = await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const body = await response.json();
    return response.ok ? { value: body } : { code: String(body.code) };
  } catch {
    return { code: "unavailable" };
  }
}

/** @type {(name: string) => Promise<Reply<{token: string}>>} */
export const createPlayer = (name) =>
  call("api/players", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name }),
  });

/** @type {(token: string) => Promise<Reply<Profile>>} */
export const fetchProfile = (token) =>
  call("api/me", { headers: { Authorization: `Bearer ${token}` } });

/** @type {() => Promise<Reply<Room[]>>} */
export const fetchRooms = () => call("api/rooms");

/** @type {(table: string) => Promise<Reply<GameRecord>>} */
export const fetchGame = (table) => call(`api/games/${encodeURIComponent(table)}`);
