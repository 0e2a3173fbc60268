// The console's routes, called as whoever is signed in.

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Routes } from "../server/generated/console";
import { addressOf, type Reply } from "../server/http";
import { recall, remember } from "../shell/storage";

export type Route = keyof Routes;
export type ReplyOf<R extends Route> = Routes[R]["reply"];

interface Options<R extends Route> {
  id?: string;
  query?: Record<string, string>;
  body?: Routes[R] extends { body: infer Body } ? Body : never;
  /** The server does a request only once, however often it is sent with the same key. */
  key?: string;
}

// Calling a game off can take ten seconds.
const TIMEOUT_MS = 20_000;

export const token = signal(recall("staffToken"));
/** Rises with each change that is made here, and has everything on the screen read again. */
export const revision = signal(0);

export function keepToken(given: string | null) {
  remember("staffToken", given);
  token.value = given;
}

export async function call<R extends Route>(
  route: R,
  { id = "", query, body, key = "" }: Options<R> = {},
): Promise<Reply<ReplyOf<R>>> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  const sentToken = token.peek();
  try {
    const response = await fetch(addressOf(route, { id }, query), {
      method: route.split(" ")[0],
      headers: { "X-DDZ-Token": sentToken ?? "none", "Idempotency-Key": key },
      body: body && JSON.stringify(body),
      signal: giveUp.signal,
    });
    const content = await response.json();
    if (response.ok) return { value: content };
    const code = String(content.cause ?? content.code);
    if (code === "unauthorized" && token.peek() === sentToken) keepToken(null);
    return { code };
  } catch {
    return { code: "no_answer" };
  } finally {
    clearTimeout(timer);
  }
}

/** The last value that was read, and the code of why the latest reading failed, if it did. */
export interface Reading<T> {
  value?: T;
  code?: string;
}

/** Reads a route now, after each change, and every so often while the tab is in view. */
export function useReading<R extends Route>(route: R, options: Options<R> = {}, everyMs = 0) {
  const reading = useSignal<Reading<ReplyOf<R>>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout>;
    async function read(isFirst: boolean) {
      const reply = isFirst || !document.hidden ? await call(route, options) : null;
      if (!isWanted) return;
      if (reply) reading.value = { value: reply.value ?? reading.peek().value, code: reply.code };
      const waitMs = everyMs || (reading.peek().code ? 5000 : 0);
      if (waitMs) timer = setTimeout(() => read(false), waitMs);
    }
    read(true);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [route, JSON.stringify(options), everyMs, revision.value]);
  return reading.value;
}
