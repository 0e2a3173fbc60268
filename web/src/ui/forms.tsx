import type { Signal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";

/** The server judges what is typed, and its refusals are in the player's language. */
export function Form({ onSend, ...rest }: ComponentProps<"form"> & { onSend(): unknown }) {
  function submit(event: Event) {
    event.preventDefault();
    onSend();
  }
  return <form noValidate onSubmit={submit} {...rest} />;
}

interface FieldProps {
  id: string;
  typed: Signal<string>;
  /** Shown before the field. Without it, the field needs an `aria-label`. */
  label?: string;
  isHidden?: boolean;
  /** A user name, a password or a code, which a phone must not correct. */
  isExact?: boolean;
  autocomplete: string;
  maxLength?: number;
  enterkeyhint?: "go";
  "aria-label"?: string;
  "aria-describedby"?: string;
}

export function Field({ typed, label, isHidden, isExact, ...rest }: FieldProps) {
  const exactly = isExact ? ({ autocapitalize: "none", spellcheck: false } as const) : {};
  return (
    <>
      {label && <label for={rest.id}>{label}</label>}
      <input
        {...(isHidden ? { type: "password" } : { type: "text" })}
        value={typed.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        ref={(input) => {
          // As a property, Safari takes this for a boolean, and "off" for true.
          if (isExact) input?.setAttribute("autocorrect", "off");
        }}
        {...exactly}
        {...rest}
      />
    </>
  );
}

export function Checkbox(props: {
  id: string;
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}) {
  return (
    <label class="switch">
      <input
        id={props.id}
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}
