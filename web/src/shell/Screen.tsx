import type { ComponentChildren } from "preact";
import { Tool } from "../ui/buttons";
import { classes } from "../ui/classes";
import back from "../ui/icons/back.svg";
import { Slot } from "./feature";
import { Settings } from "./Settings";
import { goBack } from "./views";
import { say } from "./words";

interface Props {
  /** For the styles. */
  name: string;
  class?: string;
  /** What is wrong with the connection that this screen needs. */
  warning?: string;
  /** The start of the top bar, and the tools before its Settings. */
  bar?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** The top bar, and beneath it the `main` that is given. */
export function Screen({ name, class: extra, warning, bar, tools, children }: Props) {
  return (
    <div class={classes("screen", extra)} data-screen={name}>
      <p id="link" class="strip" role="status">
        {warning}
      </p>
      <header id="bar">
        {bar}
        <div id="tools">
          {tools}
          <Settings />
          <Slot name="barEnd" />
        </div>
      </header>
      {children}
    </div>
  );
}

/** The way out, at the start of a top bar. */
export const LeaveButton = () => (
  <Tool id="leave" icon={back} label={say("leave")} onClick={goBack} />
);

/** The game's name, with a line beneath it. */
export const TitleScreen = ({ note }: { note?: string }) => (
  <Screen name="loading">
    <main id="loading" class="centred">
      <h1>{say("title")}</h1>
      <p id="loading-note" class="tagline" role="status">
        {note}
      </p>
    </main>
  </Screen>
);
