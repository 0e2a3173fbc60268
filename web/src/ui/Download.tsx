import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { tokenHeader } from "../server/http";
import { Button } from "./buttons";
import { say } from "./words";

// Time for the browser to save the file, which it does not tell of.
const KEPT_MS = 60_000;
const TIMEOUT_MS = 30_000;

interface Props {
  id: string;
  address: string;
  /** The file's. */
  name: string;
  children: ComponentChildren;
}

/** Not a plain link, which would send no token to a server that is only for members. */
export function Download({ id, address, name, children }: Props) {
  const state = useSignal<"idle" | "busy" | "failed">("idle");

  async function save() {
    if (state.value === "busy") return;
    state.value = "busy";
    const file = await fetchFile(address);
    state.value = file ? "idle" : "failed";
    if (!file) return;
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  }
  return (
    <Button id={id} look="plain" aria-live="polite" onClick={save}>
      {state.value === "failed" ? say("notDownloaded") : children}
    </Button>
  );
}

async function fetchFile(address: string): Promise<Blob | null> {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { headers: tokenHeader(), signal: giveUp.signal });
    return response.ok ? await response.blob() : null;
  } catch {
    return null;
  }
}
