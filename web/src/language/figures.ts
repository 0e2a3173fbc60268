// Numbers and dates as the page writes them.

import { language } from "./language";

export const number = (value: number) => value.toLocaleString("en-US");

export const signed = (value: number) => (value > 0 ? "+" : "") + number(value);

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export const sayDate = (time: number) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

export const sayDay = (time: number) =>
  new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });

/** Whichever of these there are, in a line. */
export const dotted = (...parts: (string | false | null | undefined)[]) =>
  parts.filter(Boolean).join(" · ");
