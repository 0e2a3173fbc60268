// Each feature keeps its words in a phrasebook of its own, with both languages side by side.

import type { Wording } from "../server/types";
import { number } from "./figures";
import { language } from "./language";

type Values = Record<string, string | number>;

export interface Phrasebook<Key extends string> {
  /** The words in the player's language, with each `{name}` filled in. */
  (key: Key, values?: Values): string;
  /** For a key made from what the server sent, which may be newer than this page: else "". */
  ifKnown(key: string): string;
  /** A phrasebook with these entries as well. */
  with<More extends string>(more: Record<More, Wording>): Phrasebook<Key | More>;
  entries: Map<string, Wording>;
}

export function phrasebook<Key extends string>(wordings: Record<Key, Wording>): Phrasebook<Key> {
  const entries = new Map<string, Wording>(Object.entries(wordings));
  const say = (key: string, values: Values = {}) =>
    (entries.get(key)?.[language.value] ?? "").replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name] ?? "";
      return typeof value === "number" ? number(value) : value;
    });
  return Object.assign(say, {
    entries,
    ifKnown: (key: string) => say(key),
    with: <More extends string>(more: Record<More, Wording>) =>
      phrasebook<Key | More>({ ...wordings, ...more }),
  });
}
