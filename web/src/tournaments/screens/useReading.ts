import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../../server/http";
import type { ReplyOf, Route } from "../../server/types";

type Asked = { path: Record<string, string>; query?: Record<string, string> };

/** Reads a route, and again whenever `occasion` changes. What was last read stays meanwhile. */
export function useReading<R extends Route>(route: R, asked: Asked, occasion?: unknown) {
  const question = JSON.stringify(asked);
  const answer = useSignal<{ question: string; value?: ReplyOf<R>; code?: string } | null>(null);
  const awaited = useRef("");
  const known = () => (answer.value?.question === question ? answer.value : null);

  async function read() {
    // On a slow line, a new reading each second would never let one end.
    if (awaited.current === question) return;
    awaited.current = question;
    const { value, code } = await call(route, asked);
    if (awaited.current !== question) return;
    awaited.current = "";
    answer.value = { question, value: value ?? known()?.value, code };
  }
  useLayoutEffect(() => {
    read();
  }, [question, occasion]);
  return { value: known()?.value, code: known()?.code, readAgain: read };
}
