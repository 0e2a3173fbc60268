import { effect, signal } from "@preact/signals";
import { language } from "../language/language";
import { say } from "./words";

/** What the tab's title says before the game's name, while the player is needed. */
export const attention = signal("");

export function keepTitle() {
  effect(() => {
    document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
    document.title = attention.value ? `● ${attention.value} · ${say("title")}` : say("title");
  });
}
