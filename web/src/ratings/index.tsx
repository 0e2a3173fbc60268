import { isOnline } from "../server/link";
import { player } from "../session/player";
import type { Feature } from "../shell/feature";
import { POLL_MS, poll } from "../shell/timing";
import { Tool } from "../ui/buttons";
import cup from "../ui/icons/cup.svg";
import trend from "../ui/icons/trend.svg";
import { CareerDialog } from "./CareerDialog";
import { Leaderboard } from "./Leaderboard";
import {
  askWhetherRated,
  boardPanel,
  careerPanel,
  hasRatings,
  openBoard,
  openCareer,
} from "./ratings";
import { say } from "./words";
import "./ratings.css";

function LobbyLinks() {
  if (!hasRatings.value) return null;
  return (
    <>
      <Tool id="leaderboard-open" class="labelled" icon={cup} onClick={() => openBoard()}>
        {say("leaders")}
      </Tool>
      <Tool
        id="career-open"
        class="labelled"
        icon={trend}
        onClick={() => openCareer(player.value?.id)}
      >
        {say("myCareer")}
      </Tool>
    </>
  );
}

export const ratings: Feature = {
  views: [
    { ...boardPanel, Dialog: Leaderboard, reopen: openBoard },
    { ...careerPanel, Dialog: CareerDialog, reopen: openCareer },
  ],
  slots: { lobbyLinks: LobbyLinks },
  start: () =>
    poll(POLL_MS, () => isOnline.value && hasRatings.value === null && askWhetherRated()),
  onFrame(frame) {
    if (frame.type === "welcome") askWhetherRated();
  },
};
