import type { Signal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { classes } from "./classes";

interface Props extends Omit<ComponentProps<"button">, "class"> {
  class?: string;
}

/**
 * Give the class `needs-link` to one that is dimmed while the socket is down, and `data-once` to
 * one that a double tap must press only once.
 */
export function Button({
  look,
  class: extra,
  ...rest
}: Props & { look: "gold" | "green" | "blue" | "plain" }) {
  const style = look === "plain" ? look : `button ${look}`;
  return <button type="button" class={classes(style, extra)} {...rest} />;
}

/**
 * A small button with an icon. Any words go beneath that, with the class `labelled`.
 * One with no words needs a `label`.
 */
export function Tool({ icon, label, class: extra, ...rest }: Props & ToolLook) {
  return (
    <button
      type="button"
      class={classes("tool", icon && "with-icon", extra)}
      style={icon ? { "--icon": `url("${icon}")` } : undefined}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}

interface ToolLook {
  icon?: string;
  label?: string;
}

/** A tool that turns something on and off. */
export function Switch({ isOn, ...rest }: Props & ToolLook & { isOn: Signal<boolean> }) {
  const toggle = () => {
    isOn.value = !isOn.value;
  };
  return <Tool aria-pressed={isOn.value} onClick={toggle} {...rest} />;
}
