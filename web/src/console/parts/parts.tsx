// What several screens are made of.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { sayDate, signed } from "../../language/figures";
import { language } from "../../language/language";
import { sayProblem } from "../../language/problems";
import { copy } from "../../ui/CopyButton";
import type { Reading } from "../api";
import { say } from "../words";

type Children = { children?: ComponentChildren };
export type Tone = "good" | "warn" | "bad" | "plain";

const TYPING_MS = 200;
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export const Heading = ({ title, children }: Children & { title: ComponentChildren }) => (
  <div class="heading">
    <h1>{title}</h1>
    <div class="buttons">{children}</div>
  </div>
);

export const Card = (
  props: Children & { id?: string; title?: string; tools?: ComponentChildren },
) => (
  <section id={props.id} class="card">
    {props.title && (
      <div class="card-top">
        <h2>{props.title}</h2>
        <div class="buttons">{props.tools}</div>
      </div>
    )}
    {props.children}
  </section>
);

export const Figure = ({ label, note, children }: Children & { label: string; note?: string }) => (
  <div class="figure">
    <small>{label}</small>
    <b>{children}</b>
    {note && <small>{note}</small>}
  </div>
);

export const Badge = ({ tone = "plain", children }: Children & { tone?: Tone }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

/** What was last read stays in view, under the reason why it may be out of date. */
export const Loaded = <T,>({
  of,
  children,
}: {
  of: Reading<T>;
  children(value: T): ComponentChildren;
}) => (
  <>
    {of.code && (
      <p class="notice bad" role="alert">
        {sayProblem(of.code)}
      </p>
    )}
    {of.value === undefined
      ? !of.code && <p class="empty">{say("loading")}</p>
      : children(of.value)}
  </>
);

export const Rows = <T,>(props: { of: T[]; empty: string; children(one: T): ComponentChildren }) =>
  props.of.length ? (
    <ul class="rows">
      {props.of.map((one, index) => (
        <li key={index}>{props.children(one)}</li>
      ))}
    </ul>
  ) : (
    <p class="empty">{props.empty}</p>
  );

/** A row's main text, with a quieter line beneath it. */
export const Lines = ({ under, children }: Children & { under?: ComponentChildren }) => (
  <span class="lines">
    <span>{children}</span>
    <small>{under}</small>
  </span>
);

export const PlayerLink = ({ id, name }: { id?: string | null; name?: string | null }) =>
  id && name ? (
    <a href={`#/players/${id}`}>
      <bdi>{name}</bdi>
    </a>
  ) : (
    <bdi>{name || say(id ? "deletedAccount" : "bot")}</bdi>
  );

/** A name's first letter, on a colour that goes with the account. */
export const Initial = ({ id, name }: { id: string; name: string }) => (
  <span
    class="initial"
    aria-hidden="true"
    style={{ "--hue": Number.parseInt(id.slice(-3), 16) % 360 || 0 }}
  >
    {[...name][0]}
  </span>
);

export const Signed = ({ of }: { of: number }) => (
  <b class={of > 0 ? "gain" : of < 0 ? "loss" : undefined}>{signed(of)}</b>
);

export function sayAgo(time: string | number): string {
  const ms = new Date(time).getTime() - Date.now();
  const [unit, length] = UNITS.find(([, size]) => Math.abs(ms) >= size) ?? [];
  if (!unit || !length) return say("justNow");
  return new Intl.RelativeTimeFormat(language.value).format(Math.round(ms / length), unit);
}

export const When = ({ at }: { at: string | number }) => (
  <time title={sayDate(new Date(at).getTime())}>{sayAgo(at)}</time>
);

export function Copy({ text, label }: { text: string; label?: string }) {
  const copied = useSignal("");
  const press = () => {
    if (copy(text)) copied.value = text;
  };
  return (
    <button type="button" onClick={press}>
      {copied.value === text ? say("copied") : (label ?? say("copy"))}
    </button>
  );
}

/** Chooses one of a few numbers. Each option says what it means, so no label is shown. */
export const NumberChoice = (props: {
  id: string;
  label: string;
  chosen: Signal<number>;
  among: number[];
  words(count: number): string;
}) => (
  <select
    id={props.id}
    aria-label={props.label}
    value={props.chosen.value}
    onChange={(event) => {
      props.chosen.value = Number(event.currentTarget.value);
    }}
  >
    {props.among.map((count) => (
      <option key={count} value={count}>
        {props.words(count)}
      </option>
    ))}
  </select>
);

/** Tells of what is typed once the typing pauses. */
export function Search(props: { label: string; initial: string; onPause(typed: string): void }) {
  const typed = useSignal(props.initial);
  useLayoutEffect(() => {
    const timer = setTimeout(() => props.onPause(typed.value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed.value]);
  return (
    <input
      id="search"
      type="search"
      maxLength={200}
      autocomplete="off"
      placeholder={props.label}
      aria-label={props.label}
      value={typed.value}
      onInput={(event) => {
        typed.value = event.currentTarget.value;
      }}
    />
  );
}
