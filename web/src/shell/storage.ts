// What survives a refresh. Where the browser refuses storage, it lasts as long as the page.

import { type Signal, signal } from "@preact/signals";

function shelf(storage: () => Storage) {
  const unsaved = new Map<string, string | null>();

  function recall(key: string): string | null {
    try {
      return unsaved.has(key) ? (unsaved.get(key) ?? null) : storage().getItem(`ddz.${key}`);
    } catch {
      return null;
    }
  }

  function remember(key: string, value: string | null) {
    try {
      if (value === null) storage().removeItem(`ddz.${key}`);
      else storage().setItem(`ddz.${key}`, value);
    } catch {
      unsaved.set(key, value);
    }
  }
  return { recall, remember };
}

/** For the whole browser, and for good. */
export const { recall, remember } = shelf(() => localStorage);

/** For this tab, until it is closed. */
export const inThisTab = shelf(() => sessionStorage);

/** A player's choice among `options`, which is remembered whenever it is changed. */
export function preference<T extends string | boolean>(
  key: string,
  options: readonly T[],
  usual: T,
): Signal<T> {
  let stored = options.find((option) => String(option) === recall(key)) ?? usual;
  const chosen = signal(stored);
  chosen.subscribe((value) => {
    if (value !== stored) remember(key, String(value));
    stored = value;
  });
  return chosen;
}

export const storedSwitch = (key: string, usual: boolean) => preference(key, [true, false], usual);
