// The HTTP routes. Paths are relative, so the game also works under a proxy's prefix.

import { signal } from "@preact/signals";
import { recall } from "../shell/storage";
import type { BodyOf, ReplyOf, Route } from "./types";

const TIMEOUT_MS = 10_000;

/** A value, or the code of why there is none. */
export type Reply<T> = { value: T; code?: undefined } | { value?: undefined; code: string };

type Values = Record<string, string>;

/** A route's relative address, with each `{name}` in it filled from `path`. */
export function addressOf(route: string, path: Values = {}, query?: Values): string {
  const address = route
    .replace(/^\w+ \//, "")
    .replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(path[name] ?? ""));
  return query ? `${address}?${new URLSearchParams(query)}` : address;
}

/** Not `Authorization`, which a proxy's own password may need. */
export const tokenHeader = () => ({ "X-DDZ-Token": recall("token") ?? "none" });

/** Calls a route as whoever is signed in. With no usable reply, the code is `unavailable`. */
export async function call<R extends Route>(
  route: R,
  { path, query, body }: { path?: Values; query?: Values; body?: BodyOf<R> } = {},
): Promise<Reply<ReplyOf<R>>> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(addressOf(route, path, query), {
      method: route.split(" ")[0],
      headers: { "Content-Type": "application/json", ...tokenHeader() },
      body: body && JSON.stringify(body),
      signal: giveUp.signal,
    });
    const content = await response.json();
    return response.ok ? { value: content } : { code: String(content.cause ?? content.code) };
  } catch {
    return { code: "unavailable" };
  } finally {
    clearTimeout(timer);
  }
}

/** Holds the reply to the latest of several calls. While that is awaited, the reply is null. */
export function latestReply<T>() {
  const reply = signal<Reply<T> | null>(null);
  let awaited: Promise<Reply<T>> | null = null;

  async function load(asked: Promise<Reply<T>> | null) {
    awaited = asked;
    reply.value = null;
    const answer = await asked;
    if (awaited === asked) reply.value = answer;
  }
  return { reply, load, forget: () => load(null) };
}
