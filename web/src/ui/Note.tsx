import type { ComponentChildren } from "preact";
import { classes } from "./classes";

interface Props {
  id: string;
  class?: string;
  /** Where there is one, it is shown in place of the usual words. */
  problem?: string;
  role?: "status" | "alert";
  children?: ComponentChildren;
}

/** A line that a screen reader reads out when it changes. */
export const Note = ({ id, class: extra, problem, role = "status", children }: Props) => (
  <p id={id} class={classes("note", extra, problem && "problem")} role={role}>
    {problem || children}
  </p>
);
