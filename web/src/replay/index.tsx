import { isPractice, type Table } from "../game/table";
import type { Feature } from "../shell/feature";
import { Tool } from "../ui/buttons";
import icon from "../ui/icons/history.svg";
import { ReplayScreen } from "./ReplayScreen";
import { linkToStep, mySeat, openReplay, playBackWhenAsked, replayPanel } from "./replay";
import { say } from "./words";

function ReplayButton({ table }: { table: Table }) {
  // Practice that is quit leaves no record.
  if (isPractice(table) && table.outcome?.reason === "aborted") return null;
  return (
    <Tool
      id="replay-open"
      class="corner"
      icon={icon}
      label={say("replay")}
      onClick={() => openReplay(table.table)}
    />
  );
}

export const replay: Feature = {
  views: [
    { ...replayPanel, Screen: ReplayScreen, link: linkToStep, isPublic: true, isOnlooker: true },
  ],
  slots: { resultCorners: ReplayButton },
  start: playBackWhenAsked,
  followLink(fragment) {
    const table = fragment.get("game");
    if (table) openReplay(table, (Number.parseInt(fragment.get("move") ?? "", 10) || 1) - 1);
  },
  forgetAccount() {
    mySeat.value = null;
  },
};
