import { remember } from "../storage.js";
import { state, update } from "./store.js";

export function switchLanguage() {
  update({ language: state.language === "zh" ? "en" : "zh" });
  remember("language", state.language);
}

export function switchSound() {
  update({ muted: !state.muted });
  remember("muted", String(state.muted));
}

export function switchCounter() {
  update({ counterOpen: !state.counterOpen });
  remember("counter", String(state.counterOpen));
}
