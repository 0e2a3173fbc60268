// Every change is asked for in this one dialog, which also takes the reason for the log.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sayProblem } from "../../language/problems";
import type { Reply } from "../../server/http";
import { randomId } from "../../server/socket";
import { revision } from "../api";
import { isAtLeast, type Role } from "../session";
import { say } from "../words";
import { Copy } from "./parts";

const TOAST_MS = 3000;

export interface FieldSpec {
  name: string;
  label: string;
  value?: string;
  /** Each a value and its words. */
  choices?: [string, string][];
  /** As `autocomplete` takes it. A password is hidden. */
  fills?: "username" | "current-password" | "new-password" | "one-time-code";
  isOptional?: boolean;
  /** A day and a time, on this device's clock. */
  isTime?: boolean;
  /** It shares a row with its neighbour. */
  isHalf?: boolean;
}

export type Typed = (name: string) => string;

interface Action<T> {
  title: string;
  meaning?: ComponentChildren;
  fields?: FieldSpec[];
  /** Other words for the reason's field; or null where none is asked for. */
  reason?: string | null;
  isGrave?: boolean;
  send(given: { key: string; reason: string; typed: Typed }): Promise<Reply<T>>;
  /** What to show afterwards, to be copied: each a label and a text. */
  shows?(value: T): [string, string][];
}

type Asked = Action<unknown> & { key: string };

export const action = signal<Asked | null>(null);
export const toast = signal("");

export function askTo<T>(asked: Action<T>) {
  action.value = { ...asked, key: randomId() };
}

export function closeAction() {
  action.value = null;
}

addEventListener("hashchange", closeAction);

/** A button that only that role, and those above it, see. */
export function ActionButton<T>(
  props: Action<T> & { id?: string; needs: Role; label?: string; look?: "main" },
) {
  if (!isAtLeast(props.needs)) return null;
  const look = props.isGrave ? "grave" : props.look;
  return (
    <button id={props.id} type="button" class={look} onClick={() => askTo(props)}>
      {props.label ?? props.title}
    </button>
  );
}

/** A whole number as people type it, or else NaN, which the server refuses. */
export function wholeNumber(typed: string): number {
  const plain = typed.normalize("NFKC").trim().replace("−", "-");
  return /^[+-]?(\d+|\d{1,3}([, ]\d{3})+)$/.test(plain)
    ? Number(plain.replace(/[, ]/g, ""))
    : Number.NaN;
}

export const typedIn = (form: HTMLFormElement): Typed => {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? "");
};

const typeOf = ({ fills, isTime }: Pick<FieldSpec, "fills" | "isTime">) =>
  fills?.endsWith("password")
    ? ({ type: "password" } as const)
    : isTime
      ? ({ type: "datetime-local" } as const)
      : ({ type: "text" } as const);

export const Field = ({
  name,
  label,
  value,
  choices,
  fills,
  isOptional,
  isTime,
  isHalf,
}: FieldSpec) => (
  <div class={isHalf ? "field half" : "field"}>
    <label for={`field-${name}`}>{label}</label>
    {choices ? (
      <select id={`field-${name}`} name={name}>
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice} selected={choice === value}>
            {words}
          </option>
        ))}
      </select>
    ) : (
      <input
        id={`field-${name}`}
        name={name}
        {...typeOf({ fills, isTime })}
        autocomplete={fills ?? "off"}
        autocapitalize={fills ? "none" : undefined}
        defaultValue={value}
        maxLength={200}
        required={!isOptional}
      />
    )}
  </div>
);

export function ActionDialog({ asked }: { asked: Asked }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const isBusy = useSignal(false);
  const problem = useSignal("");
  const shown = useSignal<[string, string][] | null>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function submit(event: Event) {
    event.preventDefault();
    if (isBusy.value) return;
    const typed = typedIn(event.currentTarget as HTMLFormElement);
    isBusy.value = true;
    const { value, code } = await asked.send({ key: asked.key, reason: typed("reason"), typed });
    isBusy.value = false;
    problem.value = code ?? "";
    revision.value++;
    if (code) return;
    shown.value = asked.shows?.(value) ?? null;
    if (shown.value) return;
    if (action.value === asked) closeAction();
    toast.value = say("done");
    setTimeout(() => {
      toast.value = "";
    }, TOAST_MS);
  }
  const cancel = (label: string) => (
    <button id="action-close" type="button" onClick={closeAction}>
      {label}
    </button>
  );
  return (
    <dialog ref={dialog} id="action" aria-labelledby="action-title" onClose={closeAction}>
      <h2 id="action-title">{asked.title}</h2>
      {shown.value ? (
        <div id="action-result">
          {shown.value.map(([label, text]) => (
            <div key={label} class="secret">
              <small>{label}</small>
              <code>{text}</code>
              <Copy text={text} />
            </div>
          ))}
          <div class="buttons">{cancel(say("close"))}</div>
        </div>
      ) : (
        <form onSubmit={submit}>
          {asked.meaning && <div class="meaning">{asked.meaning}</div>}
          {asked.fields?.map((field) => (
            <Field key={field.name} {...field} />
          ))}
          {asked.reason !== null && <Field name="reason" label={asked.reason ?? say("reason")} />}
          <p id="action-problem" class="notice bad" role="alert">
            {sayProblem(problem.value)}
          </p>
          <div class="buttons">
            {cancel(say("cancel"))}
            <button
              id="action-yes"
              type="submit"
              class={asked.isGrave ? "grave solid" : "main"}
              disabled={isBusy.value}
            >
              {say("confirm")}
            </button>
          </div>
        </form>
      )}
    </dialog>
  );
}
