// What the page has to tell the player about the last thing that they did, or that befell them.

import { signal } from "@preact/signals";

/** The code of why something was refused. The view on top shows it, until the views change. */
export const problem = signal<string | null>(null);

/** Shown where the player stands, until they open something. It is said anew in each language. */
export const news = signal<{ say(): string; isBad?: boolean } | null>(null);
