import { signal } from "@preact/signals";
import type { Wording } from "../server/types";
import { recall, remember } from "../shell/storage";

export type Language = keyof Wording;

// The unit tests have no browser.
const wanted = recall("language") ?? globalThis.navigator?.language;

export const language = signal<Language>(wanted?.startsWith("zh") ? "zh" : "en");

export function switchLanguage() {
  language.value = language.value === "zh" ? "en" : "zh";
  remember("language", language.value);
}
