// What is open, as a stack from the lobby up. The page, Back and the address all follow from it.
//
// A view is a place or a panel. A place is in the stack while the state says so, in the order of
// features.ts. Panels lie above the places, and are opened and closed by name.

import { batch, computed, effect, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Table } from "../game/table";
import { news, problem } from "./messages";

export interface View {
  name: string;
  /** Fills the page, unless a view above it has a screen too. */
  Screen?: ComponentType;
  /** Lies over the screen while this view is on top. */
  Dialog?: ComponentType;
  /** Set for a panel, by `panel()`. */
  close?(): void;
  /** A place is open for as long as this is true. A panel is closed once it is not. */
  while?(): boolean;
  /** What Back, Esc and the view's own way out do. A panel without it just closes. */
  back?(): unknown;
  /** What Forward and a refresh do. Without it they leave the view closed. */
  reopen?(): unknown;
  /** The link that opens this view again, for the address bar. */
  link?(): string;
  /** The table that its screen shows. */
  table?(): Table | null;
  /** A panel that needs no account. */
  isPublic?: boolean;
  /** A panel that needs no socket either, so that it may be open beside a game in another tab. */
  isOnlooker?: boolean;
  /** A panel that has no entry in the browser's history. */
  isPassing?: boolean;
  /** A place that hides every other view. */
  standsAlone?: boolean;
  /** While this is true, the views that belong here are not known yet. */
  isUndecided?(): boolean;
}

const views = signal<View[]>([]);
const panelNames = signal<string[]>([]);

export const viewNamed = (name: string) => views.value.find((view) => view.name === name);

const panels = computed(() => panelNames.value.flatMap((name) => viewNamed(name) ?? []));

export const isOnlooker = computed(() => panels.value.some((view) => view.isOnlooker));

export const stack = computed(() => {
  const places = views.value.filter((view) => !view.close && view.while?.());
  const alone = places.find((view) => view.standsAlone);
  return alone ? [alone] : [...places, ...panels.value];
});

export const topView = computed(() => stack.value[stack.value.length - 1]);

export const shownScreen = computed(() => stack.value.filter((view) => view.Screen).pop());

export const isOnTop = (name: string) => topView.value?.name === name;

export function registerViews(all: View[]) {
  views.value = all;
  effect(() => closePanels((view) => view.while?.() === false));
}

/** A panel's name, with the means to open and close it. Its feature adds what it shows. */
export function panel(name: string) {
  return {
    name,
    open() {
      batch(() => {
        const beneath = panelNames.value.filter((open) => open !== name && open !== "menu");
        panelNames.value = [...beneath, name];
        problem.value = news.value = null;
      });
    },
    close: () => closePanels((view) => view.name === name),
    isOpen: () => panelNames.value.includes(name),
  };
}

export function closePanels(shouldClose: (view: View) => boolean = () => true) {
  const kept = panels.value.filter((view) => !shouldClose(view));
  if (kept.length === panels.value.length) return;
  batch(() => {
    panelNames.value = kept.map((view) => view.name);
    problem.value = null;
  });
}

export function goBack() {
  const view = topView.value;
  (view?.back ?? view?.close)?.();
}
