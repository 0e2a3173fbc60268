// Most players never open a tournament, so its screens are fetched when one is first shown.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { Dialog } from "../shell/Dialog";
import { LeaveButton, Screen } from "../shell/Screen";
import { Button } from "../ui/buttons";
import { say } from "./words";

type Screens = typeof import("./screens");

const screens = signal<Screens | null>(null);
const hasFailed = signal(false);
let loading: Promise<Screens | null> | undefined;

export function loadScreens() {
  // The screens import this script by its plain address. Where boot.js has had to ask for it by
  // another, that would run a second copy of the whole page.
  const isSecondTry = import.meta.url.includes("?try=");
  loading ??= (isSecondTry ? Promise.reject() : import("./screens")).then(
    (loaded) => (screens.value = loaded),
    () => {
      hasFailed.value = true;
      return null;
    },
  );
  return loading;
}

/** One of the screens' components, with `Meanwhile` in its place until it has come. */
export const lazily =
  <Props extends object>(pick: (all: Screens) => ComponentType<Props>, Meanwhile?: ComponentType) =>
  (props: Props) => {
    loadScreens();
    const Loaded = screens.value && pick(screens.value);
    return Loaded ? <Loaded {...props} /> : Meanwhile && <Meanwhile />;
  };

/** A browser never asks twice for a module, and after a rollout the file has gone for good. */
const Waiting = () => (
  <>
    <p role="status">{say(hasFailed.value ? "notLoaded" : "loading")}</p>
    {hasFailed.value && (
      <Button id="tournaments-reload" look="gold" onClick={() => location.reload()}>
        {say("reload")}
      </Button>
    )}
  </>
);

export const WaitingDialog = () => (
  <Dialog id="tournaments-loading" title={say("tournaments")}>
    <Waiting />
  </Dialog>
);

export const WaitingScreen = () => (
  <Screen name="tournament" bar={<LeaveButton />}>
    <main class="centred">
      <Waiting />
    </main>
  </Screen>
);
