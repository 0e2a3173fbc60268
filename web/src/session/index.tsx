// The player's connection: loading, staying on line, and standing aside for another tab.

import { effect } from "@preact/signals";
import { isPlaying } from "../game/shown";
import { checkLink, isOnline, linkStatus } from "../server/link";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { TitleScreen } from "../shell/Screen";
import { onWake } from "../shell/timing";
import { isOnlooker } from "../shell/views";
import { Button } from "../ui/buttons";
import { pollPlayer, refreshPlayer } from "./player";
import { sayLink } from "./sayings";
import { begin, isStopped, keepSession, stage } from "./session";
import { say } from "./words";

function Stopped() {
  const why = linkStatus.value === "banned" ? "banned" : "replaced";
  return (
    <Dialog id="stopped" title={say(why)} x={null}>
      <p>{say(`${why}Meaning`)}</p>
      {why === "replaced" && (
        <Button id="take-over" look="gold" onClick={begin}>
          {say("playHere")}
        </Button>
      )}
    </Dialog>
  );
}

export const session: Feature = {
  views: [
    {
      name: "loading",
      while: () => stage.value === "loading",
      Screen: () => <TitleScreen note={sayLink() || say("loading")} />,
      // After a refresh, the history waits for `welcome`. An onlooker gets none.
      isUndecided: () => linkStatus.value !== "unopened" || !isOnlooker.value,
    },
    {
      name: "stopped",
      while: () => isStopped.value && !isOnlooker.value,
      standsAlone: true,
      Screen: () => <TitleScreen />,
      Dialog: Stopped,
    },
  ],
  start() {
    keepSession();
    pollPlayer();
    onWake(() => {
      checkLink();
      if (isOnline.value && !isPlaying.value) refreshPlayer();
    });
    effect(() => {
      document.body.classList.toggle("offline", !isOnline.value);
    });
  },
};
